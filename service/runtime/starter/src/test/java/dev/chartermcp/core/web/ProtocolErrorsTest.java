package dev.chartermcp.core.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProtocolErrorsTest {
    private static final String VERSION = "MCP-Protocol-Version";
    private static final String NOTIFICATION = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

    private final TestClient client = TestServer.shared().client().as("dsk_acme");

    @ParameterizedTest
    @CsvSource({"2024-11-05, true", "2025-06-18, true", "2025-11-25, false", "2026-07-28, false", "2099-01-01, false"})
    void anErrorAboutNoRequestHasANullIdOnlyInTheRevisionsThatCannotLeaveItOut(String version, boolean hasNull) {
        TestClient speaking = client.with(VERSION, version);
        List<Answer> answers = List.of(
                speaking.post("{\"cut"),
                speaking.post("[]"),
                speaking.post("7"),
                speaking.send("DELETE"),
                speaking.post("{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}"),
                speaking.with("Content-Type", "text/plain").post("{}"),
                speaking.at("/mcp?toolsets=none").post("{}"));

        assertThat(answers).allSatisfy(answer -> {
            assertCarriesItsRequestId(answer);
            assertThat(answer.json().has("id")).as(answer.text()).isEqualTo(hasNull);
            assertThat(answer.json().hasNonNull("id")).isFalse();
        });
    }

    @Test
    void anErrorAboutARequestHasBothIds() {
        List<Answer> answers = List.of(
                client.rpc("no/such"),
                client.call("no_such", "{}"),
                client.with(VERSION, "2099-01-01").rpc("ping"),
                client.with(VERSION, "2026-07-28").rpc("tools/list"),
                client.post("{\"id\":1,\"method\":\"ping\"}"),
                client.at("/mcp/tools/call").post("{\"id\":1,\"method\":\"ping\"}"),
                client.post(TestClient.request("resources/read", "{\"uri\":\"desk://none\"}")));

        assertThat(answers).allSatisfy(answer -> {
            assertCarriesItsRequestId(answer);
            assertThat(answer.json().path("id").asInt(0)).as(answer.text()).isOne();
        });
    }

    @Test
    void noMessageIsAcceptedInAVersionThatIsNotServed() {
        TestClient future = client.with(VERSION, "2099-01-01");
        List<Answer> answers = List.of(
                future.post(NOTIFICATION),
                future.post("[" + NOTIFICATION + "]"),
                future.post("[" + TestClient.request("ping", "{}") + "]"),
                future.post("{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}"),
                future.with("Accept", "text/event-stream").get());

        assertThat(answers)
                .allMatch(answer -> answer.status() == 400
                        && answer.json().at("/error/code").asInt() == -32022
                        && !answer.json().has("id"));
        assertThat(client.post(NOTIFICATION).status()).isEqualTo(202);
        assertThat(future.rpc("initialize").json().has("result")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tools/list", "prompts/list", "resources/list", "resources/templates/list"})
    void aListRefusesACursorThatItNeverGave(String list) {
        TestServer.shared().backend.answers(200, "[]");
        for (String cursor : List.of("\"next\"", "7", "{}")) {
            String params = "{\"cursor\":" + cursor + "}";
            assertThat(client.post(TestClient.request(list, params))
                            .json()
                            .at("/error/code")
                            .asInt(0))
                    .isEqualTo(-32602);
            assertThat(new ModernClient(client, "{}")
                            .send(list, params)
                            .at("/error/code")
                            .asInt(0))
                    .isEqualTo(-32602);
        }
        for (String none : List.of("null", "\"\"")) {
            assertThat(client.post(TestClient.request(list, "{\"cursor\":" + none + "}"))
                            .json()
                            .has("result"))
                    .isTrue();
        }
    }

    private static void assertCarriesItsRequestId(Answer answer) {
        assertThat(answer.json().at("/error/data/requestId").asString(""))
                .as(answer.text())
                .isEqualTo(answer.header("X-Request-Id"));
    }
}
