package dev.chartermcp.catalogues.ignitionrag.executions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.catalogues.ignitionrag.Stubs;
import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;

class StreamRouteTest {
    private static final List<String> UNTIL_B_FAILS = List.of(
            "start", "node_start a", "node_output a", "node_complete a", "node_start b", "node_complete b", "error b");
    private static final FakeBackend.Script NO_ROUTE = FakeBackend.reply(404, "Cannot GET");
    private static final String RUNNING = """
            {"id": "x", "status": "running", "nodeStates": {"a": {"status": "running"}}}""";
    private static final String FAILED = """
            {"id": "x", "status": "failed", "error": "Run failed", "nodeStates": {
              "a": {"status": "completed", "output": [1]}, "b": {"status": "failed", "label": "Fetch", "error": "HTTP 500"},
              "c": {"status": "skipped"}}}""";

    private final TestServer server = TestServer.shared();
    private final TestClient client = server.client().as("ign_acme_ann");

    @ParameterizedTest
    @ValueSource(strings = {"/stream/x", "/mcp/stream/x"})
    void passesOnTheBackendsEventsUnderTheCallersScope(String path) {
        backend(
                EventScripts.sending(
                        "start {}",
                        "heartbeat {}",
                        "token {\"nodeId\":\"a\",\"token\":\"é\\n🙂\"}",
                        "complete {\"output\":1}"),
                RUNNING);

        Answer stream = client.at(path).get();

        assertThat(names(stream)).containsExactly("start", "token a", "complete");
        assertThat(EventScripts.received(stream).get(1).path("token").asString())
                .isEqualTo("é\n🙂");
        assertThat(stream.text()).containsPattern("event: ?token");
        assertThat(stream.header("X-Accel-Buffering")).isEqualTo("no");
        assertThat(server.backend.calls())
                .extracting(call -> call.headers().get("X-MCP-Scope-Type"))
                .containsExactly("user", "user");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/stream/x", "/mcp/stream/x"})
    void needsACredentialWithATenant(String path) {
        assertThat(server.client().at(path).get().status()).isEqualTo(401);
        assertThat(server.client().at(path).as("ign_bad").get().status()).isEqualTo(401);
        assertThat(server.client().at(path).as(FakeBackend.SERVICE_KEY).get().status())
                .isEqualTo(403);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void withoutAnEventRouteTheEventsAreDerivedByPolling() {
        backend(NO_ROUTE, RUNNING, RUNNING, RUNNING, FAILED);

        assertThat(names(client.at("/stream/x").get())).isEqualTo(UNTIL_B_FAILS);
    }

    @Test
    void aStreamThatBreaksOffIsContinuedWithoutRepeats() {
        backend(
                EventScripts.sending("start {}", "node_start {\"nodeId\":\"a\"}", "node_output {\"nodeId\":\"a\"}"),
                RUNNING,
                FAILED);

        assertThat(names(client.at("/stream/x").get())).isEqualTo(UNTIL_B_FAILS);
    }

    @Test
    void losingTheBackendEndsTheStreamWithoutCallingTheRunFailed() {
        backend(NO_ROUTE, RUNNING, RUNNING, "<html>");

        List<JsonNode> events = EventScripts.received(client.at("/stream/x").get());

        assertThat(events.get(events.size() - 1).path("status").asString()).isEqualTo("unknown");
    }

    @Test
    void aQuietRunIsKeptAliveWithPings() {
        ExecutionsClient quiet = Stubs.of(
                ExecutionsClient.class,
                Map.of("getExecution", Mono.just(new Execution()), "streamExecutionEvents", Flux.never()));

        StepVerifier.withVirtualTime(() -> ExecutionEvents.follow(quiet, "x").map(ServerSentEvent::event))
                .thenAwait(ExecutionEvents.PING_INTERVAL.multipliedBy(2))
                .expectNext("ping", "ping")
                .thenCancel()
                .verify(Duration.ofSeconds(20));
    }

    @Test
    void theStatusToolWaitsOnlyWhenAskedAndFindsTheFailingNode() {
        backend(NO_ROUTE, RUNNING, RUNNING, RUNNING, FAILED);

        JsonNode atOnce =
                client.call("get_execution_status", "{\"executionId\":\"x\"}").result();
        JsonNode atTheEnd = client.call("get_execution_status", "{\"executionId\":\"x\",\"waitSeconds\":40}")
                .result();

        assertThat(atOnce.path("status").asString()).isEqualTo("running");
        assertThat(atTheEnd.path("failedNode")).isEqualTo(Json.MAPPER.readTree("""
                {"nodeId": "b", "label": "Fetch", "status": "failed", "error": "HTTP 500"}"""));
    }

    @Test
    @DisplayName("a wait that runs out answers with the run's id and state")
    void waitRunsOut() {
        backend(NO_ROUTE, RUNNING);

        JsonNode result = client.call("get_execution_status", "{\"executionId\":\"x\",\"waitSeconds\":1}")
                .result();

        assertThat(result.path("executionId").asString()).isEqualTo("x");
        assertThat(result.path("status").asString()).isEqualTo("running");
    }

    /** Each read of the run gives the next reading, and then the last for ever. */
    private void backend(FakeBackend.Script events, String... readings) {
        AtomicInteger reads = new AtomicInteger();
        server.backend.answers((request, response) -> request.target().endsWith("/events")
                ? events.answer(request, response)
                : FakeBackend.reply(200, readings[Math.min(reads.getAndIncrement(), readings.length - 1)])
                        .answer(request, response));
    }

    private static List<String> names(Answer stream) {
        return EventScripts.received(stream).stream()
                .map(event -> (event.path("type").asString() + " "
                                + event.path("nodeId").asString(""))
                        .strip())
                .filter(name -> !name.equals("ping"))
                .toList();
    }
}
