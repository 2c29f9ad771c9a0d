package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class LosslessEditsTest {
    private static final String STRONG_TAG = "\"%d\"";
    private static final String EMPTY = "{\"id\":\"wf\",\"name\":\"W\",\"graph\":{\"nodes\":[],\"edges\":[]}}";
    private static final String ADD_TRIGGER = "{\"workflowId\":\"wf\",\"nodeType\":\"trigger.manual\"}";
    private static final String FOREIGN = """
            {"id": "wf", "name": "From the editor", "graph": {
              "viewport": {"x": 1, "y": 2, "zoom": 0.123456789012345678901},
              "nodes": [
                {"id": "a", "type": "trigger.manual", "position": {"x": 0.5, "y": 0.5}, "width": 180,
                 "data": {"label": "Début", "icon": "bolt", "config": {"legacy": null}}},
                {"id": "b", "type": "vendor.magic", "position": {"x": 1.5, "y": 0.5},
                 "data": {"label": "Magic", "config": {"apiKey": "sk-stored-0123456789abcdefghij", "big": 12345678901234567890}}},
                {"id": "c", "type": "output.response", "position": {"x": 2.5, "y": 0.5}, "data": {"label": "End", "config": {}}}],
              "edges": [
                {"id": "e1", "source": "a", "target": "b", "sourceHandle": null, "animated": true},
                {"id": "e2", "source": "b", "target": "c", "targetHandle": "their-port"}]}}""";

    private final TestServer server = TestServer.shared();
    private final TestClient client = server.client().as("ign_acme");

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "W/\"%d\"")
    void withoutUsableVersionsParallelEditsTakeTurns(String tagFormat) {
        StoredResource workflow = store(EMPTY, tagFormat);

        Flux.range(0, 20)
                .flatMap(i -> client.callLater("add_node", ADD_TRIGGER))
                .doOnNext(Answer::result)
                .blockLast();

        assertThat(workflow.fields().at("/graph/nodes")).hasSize(20);
    }

    @Test
    void anEditThatIsOvertakenIsMadeAgainOnTopOfTheOther() {
        StoredResource workflow = store(EMPTY, STRONG_TAG);
        workflow.overtake(
                3,
                fields -> fields.withArray("/graph/nodes")
                        .addObject()
                        .put("id", UUID.randomUUID().toString())
                        .put("type", "theirs"));

        client.call("add_node", ADD_TRIGGER).result();

        assertThat(workflow.fields().at("/graph/nodes").findValuesAsString("type"))
                .containsExactly("theirs", "theirs", "theirs", "trigger.manual");
    }

    @Test
    void anEditThatIsAlwaysOvertakenGivesUpAndWritesNothing() {
        StoredResource workflow = store(EMPTY, STRONG_TAG);
        workflow.overtake(Integer.MAX_VALUE, fields -> fields.put("name", "Renamed"));

        assertThat(client.call("add_node", ADD_TRIGGER).errorCode()).isEqualTo("EDIT_CONFLICT");
        assertThat(workflow.fields().at("/graph/nodes")).isEmpty();
    }

    @Test
    void aForeignGraphComesThroughAnEditUnchanged() {
        StoredResource workflow = store(FOREIGN, STRONG_TAG);

        String nodeId =
                client.call("add_node", ADD_TRIGGER).result().path("nodeId").asString();
        client.call("remove_node", "{\"workflowId\":\"wf\",\"nodeId\":\"" + nodeId + "\"}")
                .result();

        assertThat(workflow.fields()).isEqualTo(Json.MAPPER.readTree(FOREIGN));
    }

    @Test
    void aStoredProviderKeyIsKeptButNeverShown() {
        StoredResource workflow = store(FOREIGN, STRONG_TAG);

        Answer edited =
                client.call("update_node_config", "{\"workflowId\":\"wf\",\"nodeId\":\"Magic\",\"label\":\"Spell\"}");
        Answer read = client.call("get_workflow", "{\"workflowId\":\"wf\"}");

        assertThat(List.of(edited.result().toString(), read.result().toString()))
                .allSatisfy(shown -> assertThat(shown).contains("Spell").doesNotContain("sk-stored"));
        assertThat(workflow.fields().toString()).contains("sk-stored");
    }

    @Test
    void validationWarnsOfWhatIsForeignAndAddsTheBackendsVerdict() {
        StoredResource workflow =
                new StoredResource(FOREIGN.replace("apiKey", "note").replace("sk-stored", "plain"), null);
        AtomicReference<String> verdict = new AtomicReference<>("{\"valid\":true,\"errors\":[],\"warnings\":[]}");
        server.backend.answers((request, response) -> (request.target().endsWith("/validate")
                        ? FakeBackend.reply(200, verdict.get())
                        : workflow)
                .answer(request, response));

        JsonNode accepted =
                client.call("validate_workflow", "{\"workflowId\":\"wf\"}").result();
        verdict.set("{\"valid\":false,\"errors\":[{\"type\":\"quota\",\"message\":\"No credit\"}],\"warnings\":[]}");
        JsonNode refused =
                client.call("validate_workflow", "{\"workflowId\":\"wf\"}").result();

        assertThat(accepted.path("valid").asBoolean()).as(accepted.toString()).isTrue();
        assertThat(accepted.path("warnings").findValuesAsString("type")).contains("UNKNOWN_NODE_TYPE");
        assertThat(refused.path("valid").asBoolean()).isFalse();
        assertThat(refused.path("errors").findValuesAsString("message")).containsExactly("No credit");
        assertThat(refused.path("warnings")).isEqualTo(accepted.path("warnings"));
    }

    @Test
    void aReplyWithoutItsGraphIsNotMistakenForAnEmptyOne() {
        store("{\"id\":\"wf\",\"name\":\"W\",\"definition\":{}}", null);

        JsonNode error = client.call("add_node", ADD_TRIGGER).toolError();

        assertThat(error.path("error").asString()).contains("graph is missing");
        assertThat(server.backend.calls())
                .extracting(FakeBackend.Request::method)
                .containsExactly("GET");
    }

    @Test
    void serversAttachedInParallelKeepEachOthersTokensAndShowNone() {
        StoredResource agent = store(FakeBackend.AGENT, null);

        List<Answer> answers = Flux.range(0, 10)
                .flatMap(i -> client.callLater("attach_mcp_server_to_agent", """
                        {"agentId": "agent_1", "name": "s%d", "url": "https://tools.example/mcp", "token": "secret-%<d"}""".formatted(i)))
                .concatWith(Mono.defer(
                        () -> client.callLater("update_agent", "{\"agentId\":\"agent_1\",\"subAgentIds\":null}")))
                .concatWith(Mono.defer(() -> client.callLater("list_agent_mcp_servers", "{\"agentId\":\"agent_1\"}")))
                .collectList()
                .block();

        assertThat(agent.fields().findValuesAsString("token")).hasSize(10).doesNotHaveDuplicates();
        assertThat(agent.fields().path("subAgentIds").isNull()).isTrue();
        assertThat(answers)
                .allSatisfy(answer -> assertThat(answer.result().toString())
                        .contains("tools.example")
                        .doesNotContain("secret-"));
    }

    @Test
    void aSkillsListsAreSentBackWithAChangeToAnotherField() {
        store(
                "{\"id\":\"s\",\"name\":\"S\",\"examples\":[{\"input\":\"i\",\"rating\":5}],\"mcpServerRefs\":[\"wiki\"],\"builtinTools\":null}",
                null);

        client.call("update_skill", "{\"skillId\":\"s\",\"description\":null,\"workflowToolRefs\":[]}")
                .result();

        assertThat(Json.MAPPER.readTree(server.backend.calls().get(1).body())).isEqualTo(Json.MAPPER.readTree("""
                {"description": null, "examples": [{"input": "i", "rating": 5}], "mcpServerRefs": ["wiki"], "workflowToolRefs": []}"""));
    }

    private StoredResource store(String json, String tagFormat) {
        StoredResource resource = new StoredResource(json, tagFormat);
        server.backend.answers(resource);
        return resource;
    }
}
