package dev.chartermcp.core.features;

import static dev.chartermcp.testing.ModernClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ResourcesAndPromptsTest {
    private static final String WORKFLOWS =
            json("{'all': [{'id': 'wf/1', 'name': 'Contrats été'}, {'id': 'wf_2', 'name': 'Support'}]}")
                    .get("all")
                    .toString();

    private final TestServer server = TestServer.shared();
    private final ModernClient ann = new ModernClient(server, "dsk_acme_ann", "{}");

    @Test
    void aListedWorkflowIsReadAsItsCaller() {
        server.backend.answers(200, WORKFLOWS);
        JsonNode listed = ann.send("resources/list", "{}").at("/result/resources");
        assertThat(listed.findValuesAsString("uri"))
                .contains("desk://topics", "desk://topics/shipping", "desk://workflows/wf%2F1");

        server.backend.answers(
                200, json("{'id': 'wf/1', 'name': 'Contrats été'}").toString());
        JsonNode read =
                ann.send("resources/read", "{'uri': 'desk://workflows/wf%2F1'}").path("result");

        assertThat(read.at("/contents/0/text").asString()).contains("Contrats été");
        assertThat(read.path("cacheScope").asString()).isEqualTo("private");
        assertThat(server.backend.calls().get(1).target()).endsWith("/workflows/wf%2F1");
        assertThat(server.backend.calls())
                .allMatch(call -> call.headers().get("X-MCP-User-Id").equals("ann"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "desk://workflows/theirs",
                "desk://workflows/..",
                "desk://workflows/%zz",
                "desk://workflows/",
                "desk://topics/magic",
                "file:///notes"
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
    void anOutageIsNotAMissingResource() {
        server.backend.answers(500, "{}");

        JsonNode error =
                ann.send("resources/read", "{'uri': 'desk://workflows/wf_1'}").path("error");

        assertThat(error.path("code").asInt()).isEqualTo(-32603);
        assertThat(error.at("/data/code").asString()).isEqualTo("BACKEND_ERROR");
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
        assertThat(complete("topics/{topicId}", "topicId", "BILLING.re").path("values"))
                .map(JsonNode::asString)
                .containsExactlyInAnyOrder("billing.receipts", "billing.refunds");
    }

    @Test
    @DisplayName("a feature goes with its tool, and with the tenant that the tool needs")
    void policy() throws IOException {
        try (TestServer restricted = new TestServer("TOOLS_DISABLED=get_workflow", "READ_ONLY=true")) {
            ModernClient client = new ModernClient(restricted, "dsk_acme", "{}");

            assertThat(client.send("resources/read", "{'uri': 'desk://workflows/wf_1'}")
                            .at("/error/code")
                            .asInt())
                    .isEqualTo(-32602);
            assertThat(client.send("prompts/list", "{}").at("/result/prompts"))
                    .map(prompt -> prompt.path("name").asString())
                    .containsExactly("diagnose_agent");
            assertThat(restricted.backend.calls()).isEmpty();
        }
        assertThat(new ModernClient(server, FakeBackend.SERVICE_KEY, "{}")
                        .send("resources/list", "{}")
                        .at("/result/resources"))
                .hasSize(1 + 3);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void anArgumentStaysTextAndABlankOneFallsBack() {
        String text = ann.send(
                        "prompts/get",
                        "{'name': 'diagnose_agent', 'arguments': {'agentId': '$1 {{symptom}}', 'symptom': ' '}}")
                .at("/result/messages/0/content/text")
                .asString();

        assertThat(text).contains("Agent: $1 {{symptom}}\nSymptom: none in particular");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"{}|agentId", "{'agentId': ''}|agentId must be", "{'agentId': 'c', 'symtom': 'x'}|Did you mean"})
    void badPromptArgumentsAreNamed(String arguments, String message) {
        JsonNode error = ann.send("prompts/get", "{'name': 'diagnose_agent', 'arguments': " + arguments + "}")
                .path("error");

        assertThat(error.path("code").asInt()).isEqualTo(-32602);
        assertThat(error.path("message").asString()).contains(message);
    }

    @Test
    void anOlderClientGetsNoNewerFields() {
        JsonNode result = ann.http()
                .with("MCP-Protocol-Version", "2025-03-26")
                .rpc("prompts/list")
                .json()
                .path("result");

        assertThat(result.propertyNames()).containsExactly("prompts");
        assertThat(result.at("/prompts/0").propertyNames())
                .containsExactlyInAnyOrder("name", "description", "arguments");
    }

    @Test
    @DisplayName("params of any type are refused without a server error")
    void oddParams() {
        server.backend.answers(200, WORKFLOWS);
        Map<String, String> requests = Map.of(
                "resources/list", "{'cursor': 'a'}",
                "resources/read", "{'uri': 'desk://topics'}",
                "prompts/get", "{'name': 'diagnose_agent', 'arguments': {'agentId': 'c', 'symptom': 's'}}",
                "completion/complete",
                        "{'ref': {'type': 'ref/prompt', 'name': 'diagnose_agent'}, 'argument': {'name': 'symptom', 'value': 'v'}, 'context': {}}");
        requests.forEach((method, params) -> {
            for (String place : params.split("':", -1)) {
                String key = place.substring(place.lastIndexOf('\'') + 1);
                for (JsonNode odd : json("{'all': [null, 7, '', [], {}, [{}]]}").get("all")) {
                    ObjectNode mangled = json(params);
                    mangled.findParents(key).forEach(parent -> parent.asObject().set(key, odd));
                    Answer answer = ann.http().post(TestClient.request(method, mangled.toString()));
                    assertThat(answer.text())
                            .as("%s %s", method, mangled)
                            .contains("jsonrpc")
                            .doesNotContain("-32603", "Exception", "java.");
                }
            }
        });
    }

    private JsonNode complete(String template, String argument, String value) {
        return ann.send(
                        "completion/complete",
                        "{'ref': {'type': 'ref/resource', 'uri': 'desk://%s'}, 'argument': {'name': '%s', 'value': '%s'}}"
                                .formatted(template, argument, value))
                .at("/result/completion");
    }
}
