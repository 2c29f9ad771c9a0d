package dev.chartermcp.core.backend;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class BackendTest {
    private static final String AGENT = "{\"agentId\":\"a\"}";
    private static final FakeBackend.Script HANG_UP = (request, response) ->
            response.withConnection(connection -> connection.dispose()).then();

    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("dsk_org" + UUID.randomUUID());

    @ParameterizedTest(name = "{0} {1} is {2}")
    @CsvSource(delimiter = '|', textBlock = """
            403 | {"error":"Too many","code":"LIMIT_EXCEEDED","max":3}      | LIMIT_EXCEEDED        | "max":3
            403 | {"error":"No","details":{"code":"LICENSE_MISSING"}}       | LICENSE_MISSING       | administrator
            404 | {"error":"Agent not found"}                               | NOT_FOUND             | Agent not found
            404 | 404 Not Found                                             | BACKEND_ROUTE_MISSING | check-backend
            404 | {"error":"Not Found","statusCode":404}                    | BACKEND_ROUTE_MISSING | check-backend
            502 | <html>Bad gateway</html>                                  | BACKEND_UNAVAILABLE   | HTTP 502
            302 | ''                                                        | BACKEND_ERROR         | HTTP 302
            200 | <html>Sign in</html>                                      | BACKEND_BAD_REPLY     | HTML
            200 | ''                                                        | BACKEND_BAD_REPLY     | empty
            200 | {"id":"a","na                                             | BACKEND_BAD_REPLY     | cut off
            200 | {"success":false,"error":"Unreadable"}                    | BACKEND_ERROR         | Unreadable
            """)
    void errorsKeepTheirCodeAndSayWhatToDo(int status, String body, String code, String words) {
        backend.answers(status, body);

        JsonNode error = client.call("get_agent", AGENT).toolError();

        assertThat(error.path("code").asString()).isEqualTo(code);
        assertThat(error.toString()).contains(words, "hint", "requestId");
    }

    @Test
    @DisplayName("neither a stack trace nor our key comes back in an error")
    void nothingLeaks() {
        backend.answers(500, "{\"error\":\"TypeError at /srv/app.js:1\"}");
        assertThat(client.call("get_agent", AGENT).text()).doesNotContain("TypeError");

        backend.answers(
                400,
                "{\"error\":\"Bad KEY\\n    at f (app.js:1)\",\"sent\":\"KEY\"}"
                        .replace("KEY", FakeBackend.SERVICE_KEY));
        assertThat(client.call("get_agent", AGENT).text())
                .contains("Bad")
                .doesNotContain(FakeBackend.SERVICE_KEY, "app.js");
    }

    @Test
    void aSecretThatTheBackendEchoesInAnErrorIsWithheld() {
        backend.answers((request, response) -> (request.method().equals("GET")
                        ? reply(200, "{\"id\":\"a\",\"name\":\"n\"}")
                        : reply(
                                422,
                                Json.object()
                                        .put("error", "Bad " + request.body())
                                        .put("sent", request.body())
                                        .toString()))
                .answer(request, response));

        Answer answer = client.call(
                "attach_server",
                "{\"agentId\":\"a\",\"name\":\"s\",\"url\":\"https://s.example\",\"token\":\"hunter2\"}");

        assertThat(answer.text()).contains("s.example", "[secret]").doesNotContain("hunter2");
    }

    @Test
    @DisplayName("a megabyte passes each way, and a reply over the limit is a tool error")
    void sizes() {
        String megabyte = "x".repeat(1 << 20);
        backend.answers(200, "{\"id\":\"a\",\"name\":\"" + megabyte + "\"}");
        assertThat(Pages.join(Pages.of(
                                client, "get_agent", Json.MAPPER.readTree(AGENT).asObject()))
                        .path("name")
                        .asString())
                .hasSize(1 << 20);

        client.call("ingest_document", Json.object().put("filename", "f").put("content", megabyte));
        assertThat(backend.calls().get(1).body()).contains(megabyte);

        backend.answers(200, megabyte.repeat(17));
        assertThat(client.call("get_agent", AGENT).errorCode()).isEqualTo("BACKEND_REPLY_TOO_LARGE");
        backend.answers(200, "[" + "0,".repeat(2_000_000) + "0]");
        assertThat(client.call("get_agent", AGENT).text()).contains("BACKEND_REPLY_TOO_LARGE", "2000000 JSON tokens");
    }

    @Test
    @DisplayName("a read is sent again once, and a write never")
    void droppedConnection() {
        backend.answers((request, response) ->
                (backend.calls().size() == 1 ? HANG_UP : reply(200, FakeBackend.AGENT)).answer(request, response));
        client.call("get_agent", AGENT).result();

        backend.reset();
        backend.answers(HANG_UP);
        assertThat(client.call("get_agent", AGENT).errorCode()).isEqualTo("BACKEND_UNAVAILABLE");
        assertThat(client.call("create_agent", "{\"name\":\"n\"}").errorCode()).isEqualTo("BACKEND_OUTCOME_UNKNOWN");
        assertThat(backend.calls()).extracting(FakeBackend.Request::method).containsExactly("GET", "GET", "POST");
    }

    @Test
    @DisplayName("a thousand clients that drop in mid-call leave nothing behind")
    void droppedClients() {
        var open = new AtomicInteger();
        backend.answers((request, response) -> {
            open.incrementAndGet();
            response.withConnection(connection -> connection.onDispose(open::decrementAndGet));
            return Mono.never();
        });

        for (int round = 0; round < 5; round++) {
            Disposable calls = Flux.range(0, 200)
                    .flatMap(i -> client.callLater("get_agent", AGENT))
                    .subscribe();
            await().atMost(Duration.ofSeconds(30)).until(() -> open.get() == 200);
            calls.dispose();
            await().until(() -> open.get() == 0);
        }

        await().untilAsserted(
                        () -> assertThat(server.client().at("/metrics").get().text())
                                .contains("charter_backend_in_flight{catalogue=\"desk\"} 0.0"));
    }

    @Test
    void aTenantWhoseCallsHangDoesNotStarveAnother() {
        backend.answers((request, response) -> request.target().endsWith("/slow")
                ? Mono.never()
                : reply(200, FakeBackend.AGENT).answer(request, response));
        Disposable hanging = Flux.range(0, TenantIsolation.MAX_CALLS_PER_TENANT)
                .flatMap(i -> client.callLater("get_agent", "{\"agentId\":\"slow\"}"))
                .subscribe();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> backend.calls().size() == TenantIsolation.MAX_CALLS_PER_TENANT);

        assertThat(client.call("get_agent", AGENT).errorCode()).isEqualTo("BACKEND_BUSY");
        client.as("dsk_another").call("get_agent", AGENT).result();
        hanging.dispose();
    }

    @Test
    void theBreakerStopsCallsToAFailingBackendAndLetsThemThroughWhenItRecovers() {
        backend.answers(502, "Bad gateway");
        IntStream.range(0, 25).forEach(i -> client.call("get_agent", AGENT));
        assertThat(backend.calls()).hasSizeLessThan(25);
        assertThat(client.as("dsk_another").call("get_agent", AGENT).text()).contains("HTTP 502");

        backend.reset();
        await().untilAsserted(() -> client.call("get_agent", AGENT).result());
    }

    @Test
    @DisplayName("a hung backend is a tool error; and the credential goes in the header that is set")
    void hung() throws IOException {
        try (var impatient = new TestServer("BACKEND_TIMEOUT=300", "DESK_KEY_HEADER=X-Service-Key")) {
            impatient.backend.answers((request, response) -> Mono.never());
            TestClient service = impatient.client().as(FakeBackend.SERVICE_KEY).with("X-Organization-Id", "acme");

            assertThat(service.call("get_agent", AGENT).errorCode()).isEqualTo("BACKEND_TIMEOUT");
            assertThat(impatient.backend.calls().get(0).headers().get("X-Service-Key"))
                    .isEqualTo(FakeBackend.SERVICE_KEY);
            assertThat(impatient.backend.calls().get(0).headers().get("Authorization"))
                    .isNull();
        }
    }

    @Test
    void aPathInTheBackendsUrlIsKept() throws IOException {
        try (var prefixed = new TestServer("DESK_ADDRESS={backend}/v2/")) {
            prefixed.client().as("dsk_acme").call("get_agent", AGENT).result();

            assertThat(prefixed.backend.calls().get(0).target()).isEqualTo("/v2/api/agents/a");
        }
    }

    @Test
    void traceContextReachesTheBackendOnlyIfItIsWellFormed() {
        String traceparent = "00-" + "ab".repeat(16) + "-" + "cd".repeat(8) + "-01";
        Answer answer = client.with("traceparent", traceparent).call("get_agent", AGENT);
        client.with("traceparent", "nonsense").call("get_agent", AGENT);

        assertThat(backend.calls())
                .extracting(call -> call.headers().get("traceparent"))
                .containsExactly(traceparent, null);
        assertThat(backend.calls().get(0).headers().get("X-Request-Id")).isEqualTo(answer.header("X-Request-Id"));
    }
}
