package dev.chartermcp.boot.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class ObservabilityTest {

    private static final String TRACE_ID = "0af7651916cd43dd8448eb211c80319c";
    private static final String CLIENT_SPAN = "b7ad6b7169203331";
    private static final FakeBackend COLLECTOR = new FakeBackend();

    private static TestServer server;

    private final PrintStream console = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @BeforeAll
    static void start() {
        COLLECTOR.answers(200, "");
        server = new TestServer(
                "METRICS_TOKEN=scraper-secret", "SLOW_REQUEST_MS=1", "OTEL_EXPORTER_OTLP_ENDPOINT=" + COLLECTOR.url());
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        COLLECTOR.close();
    }

    @AfterEach
    void restore() {
        System.setOut(console);
        Logging.configure("error", Logging.Target.STDOUT);
        server.backend.reset();
    }

    @Test
    void theQuietestLevelStillAuditsEveryCallAndRefusal() {
        capture("error");

        Answer good = server.client().as("dsk_acme_ann").call("get_agent", "{\"agentId\":\"a\"}");
        server.client().as("dsk_acme_ann").call("get_agent", "{}");
        server.client().as("dsk_bad").rpc("ping");

        await().until(() -> !records("security").isEmpty());
        assertThat(records("audit"))
                .extracting(record -> Stream.of("organizationId", "userId", "tool", "outcome")
                        .map(field -> record.path(field).asString())
                        .toList())
                .containsExactly(
                        List.of("acme", "ann", "get_agent", "ok"),
                        List.of("acme", "ann", "get_agent", "INVALID_ARGUMENTS"));
        assertThat(records("audit").get(0).path("requestId").asString()).isEqualTo(good.header("X-Request-Id"));
        assertThat(records("security"))
                .singleElement()
                .matches(record -> record.path("code").asString().equals("INVALID_API_KEY"));
    }

    @Test
    void theLoudestLevelShowsSlowCallsButNoArgumentResultOrSecret() {
        capture("debug");
        server.backend.answers((request, response) -> Mono.delay(Duration.ofMillis(5))
                .then(FakeBackend.reply(400, "{\"error\":\"confidential is taken\"}")
                        .answer(request, response)));

        server.client()
                .as("dsk_acme")
                .call("create_agent", "{\"name\":\"confidential\"}")
                .toolError();
        server.client().as("dsk_bad").rpc("ping");

        await().until(() -> !records("security").isEmpty());
        assertThat(printed.toString(UTF_8))
                .contains("slow request")
                .doesNotContain("confidential", "dsk_", FakeBackend.SERVICE_KEY);
    }

    @Test
    void metricsNeedTheirOwnTokenEvenFromThisMachine() {
        server.client().as("dsk_acme").call("get_agent", "{\"agentId\":\"a\"}").result();

        assertThat(server.client().at("/metrics").get().status()).isEqualTo(401);
        assertThat(server.client()
                        .as(FakeBackend.SERVICE_KEY)
                        .at("/metrics")
                        .get()
                        .status())
                .isEqualTo(401);
        assertThat(scrape())
                .contains(Stream.of("request", "authentication", "tool", "backend")
                        .map(kind -> "charter_" + kind + "_seconds_bucket{")
                        .toList());
    }

    @Test
    void neitherClientsNorBackendsCanGrowTheLabels() {
        for (int i = 0; i < Metrics.MAX_REFUSAL_CODES + 2; i++) {
            TestClient client = server.client().as("dsk_invented" + i);
            server.backend.answers(403, "{\"error\":\"No\",\"code\":\"MADE_UP_%d\"}".formatted(i));
            client.call("invented" + i, "{}");
            client.rpc("invented/" + i);
            client.at("/invented" + i).get();
            client.call("get_agent", "{\"agentId\":\"invented\"}");
            server.backend.validates(FakeBackend.reply(403, "{\"error\":\"No\",\"code\":\"FEATURE_%d\"}".formatted(i)));
            server.client().as("dsk_refused").rpc("ping");
            server.backend.reset();
        }

        assertThat(scrape()).doesNotContain("invented").contains("code=\"OTHER\"");
        assertThat(scrape().lines().filter(line -> line.startsWith("charter_refusals")))
                .hasSizeLessThanOrEqualTo(Metrics.MAX_REFUSAL_CODES + 1);
    }

    @Test
    void spansAreExportedAndTheBackendContinuesOurs() {
        server.client()
                .as("dsk_acme")
                .with("traceparent", "00-" + TRACE_ID + "-" + CLIENT_SPAN + "-01")
                .call("get_workflow", "{\"workflowId\":\"confidential\"}");
        server.restart();

        assertThat(server.backend.calls().get(0).headers().get("traceparent"))
                .startsWith("00-" + TRACE_ID)
                .doesNotContain(CLIENT_SPAN);
        assertThat(COLLECTOR.calls()).allMatch(export -> export.target().equals("/v1/traces"));
        assertThat(COLLECTOR.calls().stream().map(FakeBackend.Request::body).collect(Collectors.joining()))
                .contains("request desk", "tools/call get_workflow")
                .doesNotContain("confidential", "dsk_acme");
    }

    private void capture(String level) {
        System.setOut(new PrintStream(printed, true, UTF_8));
        Logging.configure(level, Logging.Target.STDOUT);
    }

    private List<JsonNode> records(String logger) {
        return printed.toString(UTF_8)
                .lines()
                .filter(line -> line.endsWith("}"))
                .map(Json.MAPPER::readTree)
                .filter(record -> record.path("logger_name").asString().equals(logger))
                .toList();
    }

    private static String scrape() {
        return server.client().as("scraper-secret").at("/metrics").get().text();
    }
}
