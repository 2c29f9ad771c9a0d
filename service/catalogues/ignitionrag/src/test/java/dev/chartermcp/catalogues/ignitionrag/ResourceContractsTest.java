package dev.chartermcp.catalogues.ignitionrag;

import static dev.chartermcp.testing.ModernClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The resources, prompts and completions that the contracts declare. */
class ResourceContractsTest {
    private static final String WORKFLOWS =
            json("{'all': [{'id': 'wf/1', 'name': 'Contrats été'}, {'id': 'wf_2', 'name': 'Support'}]}")
                    .get("all")
                    .toString();

    private final TestServer server = TestServer.shared();
    private final ModernClient ann = new ModernClient(server, "ign_acme_ann", "{}");

    @Test
    void aListedWorkflowIsReadAsItsCaller() {
        server.backend.answers(200, WORKFLOWS);
        JsonNode listed = ann.send("resources/list", "{}").at("/result/resources");
        assertThat(listed.findValuesAsString("uri"))
                .contains(
                        "ignitionrag://node-types",
                        "ignitionrag://node-types/rag.retrieve",
                        "ignitionrag://workflows/wf%2F1");

        server.backend.answers(
                200,
                json("{'id': 'wf/1', 'name': 'Contrats été', 'graph': {'nodes': [], 'edges': []}}")
                        .toString());
        JsonNode read = ann.send("resources/read", "{'uri': 'ignitionrag://workflows/wf%2F1'}")
                .path("result");

        assertThat(read.at("/contents/0/text").asString()).contains("Contrats été");
        assertThat(read.path("cacheScope").asString()).isEqualTo("private");
        assertThat(server.backend.calls().get(1).target()).endsWith("/workflows/wf%2F1");
        assertThat(server.backend.calls())
                .allMatch(call -> call.headers().get("X-MCP-User-Id").equals("ann"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ignitionrag://workflows/theirs",
                "ignitionrag://workflows/..",
                "ignitionrag://workflows/",
                "ignitionrag://node-types/rag.magic"
            })
    void whatIsNotThereIsNotFoundInEachErasWords(String uri) {
        server.backend.answers(404, "{\"error\": \"Workflow not found\", \"code\": \"NOT_FOUND\"}");
        ObjectNode params = Json.object().put("uri", uri);

        JsonNode older = ann.http()
                .post(TestClient.request("resources/read", params.toString()))
                .json();
        JsonNode modern = ann.send("resources/read", params);

        assertThat(older.at("/error/code").asInt()).isEqualTo(-32002);
        assertThat(modern.at("/error/code").asInt()).isEqualTo(-32602);
        assertThat(modern.at("/error/data/uri").asString()).isEqualTo(uri);
    }

    @Test
    void completionFindsAnIdByItsNameOnAnyPage() {
        ArrayNode many = Json.array();
        IntStream.range(0, 300)
                .forEach(n -> many.addObject()
                        .put("id", "wf_" + n)
                        .put("name", "Flow " + n)
                        .put("description", "x".repeat(300)));
        server.backend.answers(200, many.toString());

        assertThat(complete("workflows/{workflowId}", "workflowId", "flow 299").path("values"))
                .map(JsonNode::asString)
                .containsExactly("wf_299");
        JsonNode all = complete("workflows/{workflowId}", "workflowId", "");
        assertThat(List.of(all.path("values").size(), all.path("total").asInt()))
                .containsExactly(100, 300);
        assertThat(complete("node-types/{nodeType}", "nodeType", "RAG.hy").path("values"))
                .map(JsonNode::asString)
                .containsExactlyInAnyOrder("rag.hybrid", "rag.hyde");
    }

    @Test
    @DisplayName("a feature goes with its tool, and with the tenant that the tool needs")
    void policy() throws IOException {
        try (TestServer restricted = new TestServer("TOOLS_DISABLED=get_workflow", "READ_ONLY=true")) {
            ModernClient client = new ModernClient(restricted, "ign_acme", "{}");

            assertThat(client.send("resources/read", "{'uri': 'ignitionrag://workflows/wf_1'}")
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32602);
            assertThat(client.send("prompts/list", "{}").at("/result/prompts"))
                    .map(prompt -> prompt.path("name").asString())
                    .containsExactly("diagnose_collection");
            assertThat(restricted.backend.calls()).isEmpty();
        }
        assertThat(new ModernClient(server, FakeBackend.SERVICE_KEY, "{}")
                        .send("resources/list", "{}")
                        .at("/result/resources"))
                .hasSize(1 + 39);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void anArgumentStaysTextAndABlankOneFallsBack() {
        String text = ann.send(
                        "prompts/get",
                        "{'name': 'diagnose_collection', 'arguments': {'collectionId': '$1 {{symptom}}', 'symptom': ' '}}")
                .at("/result/messages/0/content/text")
                .asString();

        assertThat(text).contains("Collection: $1 {{symptom}}\nSymptom: none in particular");
    }

    private JsonNode complete(String template, String argument, String value) {
        return ann.send(
                        "completion/complete",
                        "{'ref': {'type': 'ref/resource', 'uri': 'ignitionrag://%s'}, 'argument': {'name': '%s', 'value': '%s'}}"
                                .formatted(template, argument, value))
                .at("/result/completion");
    }
}
