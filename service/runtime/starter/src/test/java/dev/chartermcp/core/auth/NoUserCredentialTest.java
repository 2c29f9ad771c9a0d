package dev.chartermcp.core.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks for all that the catalogue offers, as each kind of caller who has no credential of their own. */
class NoUserCredentialTest {

    private static final String TASKS = "{'extensions': {'io.modelcontextprotocol/tasks': {}}}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DESK_ACT_AS=own-key DESK_KEY_CHECK=listAgents",
                "DESK_ACT_AS=exchange OAUTH_ISSUER=http://127.0.0.1:9 DESK_OAUTH_CLIENT_ID=charter DESK_OAUTH_CLIENT_SECRET=secret-of-charter DESK_OAUTH_AUDIENCE=desk",
                "DESK_ACT_AS=connect DESK_OAUTH_CLIENT_ID=charter DESK_OAUTH_CLIENT_SECRET=secret-of-charter DESK_OAUTH_TOKEN_URL={backend}/token DESK_OAUTH_AUTHORIZE_URL={backend}/authorize"
            })
    void nothingIsSent(String settings) throws IOException {
        try (var server = new TestServer(("TOOLS_ENABLED=all ALLOW_DEV_KEY=true " + settings).split(" "))) {
            ServedCatalogue desk = server.bean(Catalogues.class).first();
            TestClient http = server.client();
            List<TestClient> callers = List.of(
                    http.as(server.bean(LocalKey.class).value().orElseThrow().value()),
                    http.as(DevKey.VALUE),
                    http.as(server.bean(ServerKeys.class)
                            .create("desk", "acme", "ann", Scope.ALL)
                            .block()),
                    http.as(FakeBackend.SERVICE_KEY)
                            .with("X-Organization-Id", "acme")
                            .with("X-User-Id", "ann"));

            for (TestClient caller : callers) {
                List<String> refused = askForEverything(desk, caller).stream()
                        .filter(answer -> answer.contains("USER_CREDENTIAL_REQUIRED"))
                        .toList();
                assertThat(server.backend.calls()).isEmpty();
                assertThat(server.backend.validations()).isEmpty();
                assertThat(refused).hasSizeGreaterThan(desk.settings().tools().size());
            }

            server.restart(
                    "DESK_ACT_AS=service",
                    "DESK_OAUTH_CLIENT_ID=",
                    "DESK_OAUTH_CLIENT_SECRET=",
                    "DESK_OAUTH_TOKEN_URL=");
            askForEverything(desk, server.client().as(DevKey.VALUE));
            assertThat(server.backend.calls())
                    .as("what the same questions send with a shared credential")
                    .hasSizeGreaterThan(desk.settings().tools().size());
        }
    }

    private static List<String> askForEverything(ServedCatalogue catalogue, TestClient caller) {
        var modern = new ModernClient(caller, TASKS);
        List<JsonNode> answers = new ArrayList<>();
        for (Tool tool : catalogue.settings().tools()) {
            assertThat(tool.examples()).as(tool.name()).isNotEmpty();
            for (Tool.Example example : tool.examples()) {
                answers.add(caller.call(tool.name(), example.arguments()).json());
                answers.add(modern.send("tools/call", named(tool.name()).set("arguments", example.arguments())));
            }
            for (String method : List.of("tasks/get", "tasks/cancel")) {
                answers.add(modern.send(method, Json.object().put("taskId", tool.name() + ":1:id_1")));
            }
        }
        answers.add(modern.send("resources/list", "{}"));
        catalogue.contract().features().resources().stream()
                .map(Features.Resource::uri)
                .forEach(uri -> {
                    answers.add(
                            modern.send("resources/read", Json.object().put("uri", uri.replaceAll("\\{.*}", "id_1"))));
                    answers.add(modern.send(
                            "completion/complete",
                            "{'ref': {'type': 'ref/resource', 'uri': '%s'}, 'argument': {'name': '%s', 'value': ''}}"
                                    .formatted(uri, uri.replaceAll(".*\\{|}", ""))));
                });
        listed(modern, "prompts/list", "prompts").forEach(prompt -> {
            ObjectNode params = named(prompt.path("name").asString());
            prompt.path("arguments")
                    .forEach(argument -> params.withObject("arguments")
                            .put(argument.path("name").asString(), "id_1"));
            answers.add(modern.send("prompts/get", params));
        });
        assertThat(caller.at("/mcp/progress/id_1").get().status()).isNotEqualTo(404);
        return answers.stream().map(JsonNode::toString).toList();
    }

    private static Stream<JsonNode> listed(ModernClient client, String method, String field) {
        JsonNode items = client.send(method, "{}").path("result").path(field);
        assertThat(items).as(method).isNotEmpty();
        return items.valueStream();
    }

    private static ObjectNode named(String name) {
        return Json.object().put("name", name);
    }
}
