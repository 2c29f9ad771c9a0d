package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An edit says when it leaves a workflow that runs by itself. */
class LiveTriggersTest {
    private static final String UNJOINED = """
            {"id": "wf", "name": "W", "isActive": %s, "graph": {"edges": [], "nodes": [
              {"id": "t", "type": "%s", "data": {"label": "Start", "config": %s}},
              {"id": "o", "type": "output.response", "data": {"label": "End", "config": {}}}]}}""";
    private static final String SCHEDULED = UNJOINED.formatted(true, "trigger.schedule", "{\"cron\":\"@daily\"}");
    private static final String JOIN = "{\"workflowId\":\"wf\",\"sourceNodeId\":\"t\",\"targetNodeId\":\"o\"}";
    private static final String VALID = "{\"valid\":true,\"errors\":[],\"warnings\":[]}";

    @AutoClose
    private static final TestServer SERVER = new TestServer("TOOLS_ENABLED=default,extras");

    private final TestClient client = SERVER.client().as("ign_acme");

    @Test
    void theLastEdgeMakesAScheduleLiveAndEachEditSaysSoUntilItIsNot() {
        store(SCHEDULED, 200, VALID);
        String relabel = "{\"workflowId\":\"wf\",\"nodeId\":\"o\",\"label\":\"Out\"}";

        assertThat(live("update_node_config", relabel)).isEmpty();
        assertThat(live("edit_workflow", """
                {"workflowId":"wf","dryRun":true,"operations":[{"op":"connect_nodes","sourceNodeId":"t","targetNodeId":"o"}]}""")).contains("would be live");
        assertThat(live("connect_nodes", JOIN)).contains("is now live", "schedule \"Start\" (t)", "isActive");
        assertThat(live("update_node_config", relabel)).contains("is now live");
        assertThat(live("remove_node", "{\"workflowId\":\"wf\",\"nodeId\":\"o\"}"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | trigger.webhook  | {"secret":"0123456789abcdef"} | true
            false | trigger.schedule | {"cron":"@daily"}             | false
            true  | trigger.manual   | {}                            | false""")
    void onlyAnActiveScheduleOrWebhookIsLive(boolean active, String type, String config, boolean live) {
        store(UNJOINED.formatted(active, type, config), 200, VALID);

        assertThat(live("connect_nodes", JOIN).contains("is now live")).isEqualTo(live);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"valid\":false,\"errors\":[],\"warnings\":[]}",
                "{\"valid\":true,\"errors\":[],\"warnings\":[{\"type\":\"SCHEDULE_NEVER_FIRES\",\"message\":\"m\",\"nodeId\":\"t\"}]}"
            })
    void theBackendHasTheLastWord(String verdict) {
        store(SCHEDULED, 200, verdict);

        assertThat(live("connect_nodes", JOIN)).isEmpty();
    }

    @Test
    void aSavedEditDoesNotFailForWantOfAVerdict() {
        store(SCHEDULED, 404, "");

        assertThat(live("connect_nodes", JOIN)).contains("may now be live");
    }

    private void store(String workflow, int status, String verdict) {
        StoredResource stored = new StoredResource(workflow, null);
        SERVER.backend.answers((request, response) -> (request.target().endsWith("/validate")
                        ? FakeBackend.reply(status, verdict)
                        : stored)
                .answer(request, response));
    }

    private String live(String tool, String arguments) {
        return client.call(tool, arguments).result().path("live").asString("");
    }
}
