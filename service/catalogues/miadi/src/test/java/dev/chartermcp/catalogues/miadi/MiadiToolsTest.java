package dev.chartermcp.catalogues.miadi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Miadi tools in front of a backend that, like the published one, lets any caller at any session. */
class MiadiToolsTest {
    private static final TestServer SERVER = new TestServer(
            "BACKEND_URL=",
            "MCP_API_KEY=",
            "EH_API_URL={backend}",
            "EH_TOKEN=writer-token",
            "ALLOW_DEV_KEY=true",
            "RATE_LIMIT_AI=0");
    private static final String ME = "dev-user";

    private final FakeBackend backend = SERVER.backend;
    private final TestClient client = SERVER.client().at("/mcp/jsonrpc").as("dev-api-key");

    @BeforeEach
    void forget() {
        backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    static Stream<Arguments> sessionTools() {
        return Stream.of(
                Arguments.of(
                        "miadi-get-current-session", "{\"sessionId\":\"s1\"}", "GET /api/session/current?sessionId=s1"),
                Arguments.of(
                        "miadi-switch-mode",
                        "{\"sessionId\":\"s1\",\"newMode\":\"walking\"}",
                        "PUT /api/session/switch-mode"),
                Arguments.of(
                        "miadi-switch-persona",
                        "{\"sessionId\":\"s1\",\"newPersona\":\"p\"}",
                        "PUT /api/session/switch-persona"),
                Arguments.of("miadi-end-session", "{\"sessionId\":\"s1\"}", "DELETE /api/session/end?sessionId=s1"));
    }

    @ParameterizedTest
    @MethodSource("sessionTools")
    void theOwnerReachesASessionAndGetsFieldsThatTheContractLacks(String tool, String arguments, String lastRequest) {
        backend.answers(200, session("\"" + ME + "\""));

        assertThat(client.call(tool, arguments).result().path("newField").asInt())
                .isEqualTo(7);
        assertThat(requests()).last().isEqualTo(lastRequest);
    }

    @ParameterizedTest
    @MethodSource("sessionTools")
    void aSessionThatIsNotTheCallersFailsLikeAMissingOneAndIsNotChanged(String tool, String arguments) {
        backend.answers(404, "{\"error\":\"Session not found\",\"message\":\"No s1\"}");
        JsonNode missing = errorOf(client.call(tool, arguments));
        assertThat(missing.path("code").asString()).isEqualTo("NOT_FOUND");

        for (String reply : List.of(session("\"someone-else\""), session("null"), "{\"session\":null}")) {
            backend.answers(200, reply);
            assertThat(errorOf(client.call(tool, arguments))).isEqualTo(missing);
        }
        assertThat(requests()).containsOnly("GET /api/session/current?sessionId=s1");
    }

    @Test
    void allOfThePublishedToolsAreListed() {
        assertThat(client.toolNames()).hasSize(26);
    }

    @Test
    void theGetThatConsumesAnAgentsEventsIsNeverResent() {
        backend.answers((request, response) ->
                response.withConnection(Connection::dispose).then());

        assertThat(client.call("miadi-get-agent-events", "{\"agentId\":\"a\"}").errorCode())
                .isEqualTo("BACKEND_OUTCOME_UNKNOWN");
        assertThat(backend.calls()).hasSize(1);
    }

    @Test
    void theUserComesFromTheCredential() {
        backend.answers(200, session("\"" + ME + "\""));
        JsonNode started = client.call("miadi-start-session", "{\"persona\":\"p\",\"mode\":\"m\"}")
                .result();
        backend.answers(200, "{\"sessions\":[]}");
        client.call("miadi-list-sessions", "{\"userId\":\"dev-user\",\"offset\":3}")
                .result();

        assertThat(started.path("sessionId").asString()).isEqualTo("s1");
        assertThat(backend.calls().get(0).body()).contains("\"userId\":\"" + ME + "\"");
        assertThat(requests()).last().isEqualTo("GET /api/session/list?offset=3&userId=" + ME);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data: {\"choices\":[{\"text\":\"é 4\"}]}\n\ndata: {\"choices\":[{\"text\":\"2\"}]}\n\ndata: [DONE]\n\n",
                "data: {\"choices\":[{\"delta\":{\"role\":\"assistant\"}}]}\n\ndata: {\"choices\":[{\"delta\":{\"content\":\"é 42\"}}]}\n\n",
                ": ping\n\ndata: {\"text\":\"é \"}\n\ndata: {\"content\":\"42\"}\n\nevent: done\ndata: bye\n\n",
                "data: \"é \"\n\ndata: 42\n\n"
            })
    void aStreamedAnswerIsGathered(String events) {
        assertThat(streamed(events).result().at("/choices/0/text").asString()).isEqualTo("é 42");
        assertThat(backend.calls().get(0).body()).contains("\"stream\":true");
    }

    @Test
    void aStreamKeepsItsModelReasonAndUsage() {
        JsonNode answer = streamed("""
                data: {"id":"c1","model":"m","choices":[{"text":"Hi","finish_reason":null}]}

                data: {"choices":[{"finish_reason":"length"}],"usage":{"total_tokens":9}}

                """).result();

        assertThat(answer.path("id").asString()).isEqualTo("c1");
        assertThat(answer.path("model").asString()).isEqualTo("m");
        assertThat(answer.at("/choices/0/finish_reason").asString()).isEqualTo("length");
        assertThat(answer.at("/usage/total_tokens").asInt()).isEqualTo(9);
    }

    @Test
    void aStreamThatFailsOrSaysNothingIsAnErrorRatherThanAShortAnswer() {
        Answer failed = streamed("data: \"Hi\"\n\ndata: {\"error\":\"Bad key writer-token\"}\n\n");

        assertThat(failed.errorCode()).isEqualTo("BACKEND_ERROR");
        assertThat(failed.text()).doesNotContain("writer-token");
        assertThat(streamed("data: {\"usage\":{\"total_tokens\":[]}}\n\n").errorCode())
                .isEqualTo("BACKEND_BAD_REPLY");
        assertThat(streamed("data: {\"unknown\":1}\n\n").errorCode()).isEqualTo("BACKEND_BAD_REPLY");
    }

    private Answer streamed(String events) {
        backend.answers((request, response) -> response.header("Content-Type", "text/event-stream")
                .sendString(Mono.just(events), UTF_8)
                .then());
        return client.call("miadi-openai-request", "{\"prompt\":\"Hello\",\"stream\":true}");
    }

    private List<String> requests() {
        return backend.calls().stream()
                .map(call -> call.method() + " " + call.target())
                .toList();
    }

    private static JsonNode errorOf(Answer answer) {
        return ((ObjectNode) answer.toolError()).without("requestId");
    }

    private static String session(String owner) {
        return """
                {"newField":7,"session":{"id":"s1","userId":%s,"activePersona":"p","currentMode":"m",
                 "resolvedCapabilities":[],"startTime":1678886400,"lastActivity":1678886400}}""".formatted(owner);
    }
}
