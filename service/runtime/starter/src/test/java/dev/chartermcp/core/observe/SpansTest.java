package dev.chartermcp.core.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class SpansTest {
    private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
    private static final String CLIENT_SPAN = "b7ad6b7169203331";
    private static final String PARENT = "00-" + TRACE + "-" + CLIENT_SPAN + "-01";
    private static final String OF_THE_PROXY = "00-" + "1".repeat(32) + "-" + "2".repeat(16) + "-01";
    private static final List<SpanData> ENDED = new CopyOnWriteArrayList<>();
    private static final TestServer server = new TestServer(UnaryOperator.identity(), List.of(collecting()));

    @BeforeEach
    void reset() {
        server.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void aCallContinuesTheTraceInItsMetaAndLinksToThatOfItsMessage() {
        SpanData span = spanOf(getAgent(server, PARENT, "a=1"), "tools/call get_agent");

        assertThat(List.of(span.getTraceId(), span.getParentSpanId(), span.getKind()))
                .containsExactly(TRACE, CLIENT_SPAN, SpanKind.SERVER);
        assertThat(span.getLinks())
                .extracting(link -> link.getSpanContext().getTraceId())
                .containsExactly("1".repeat(32));
        assertThat(attributesOf(span))
                .doesNotContainKey("error.type")
                .containsAllEntriesOf(Map.of(
                        "mcp.method.name",
                        "tools/call",
                        "mcp.protocol.version",
                        "2025-11-25",
                        "jsonrpc.request.id",
                        "1",
                        "network.transport",
                        "tcp",
                        "gen_ai.operation.name",
                        "execute_tool",
                        "gen_ai.tool.name",
                        "get_agent",
                        "charter.outcome",
                        "ok"));
        assertThat(sent(server, "traceparent")).containsExactly("00-" + TRACE + "-" + span.getSpanId() + "-01");
        assertThat(sent(server, "tracestate")).containsExactly("a=1");
    }

    @Test
    void aFailureIsNamedAndNoClientsTextNamesASpan() {
        server.backend.answers(404, "{\"error\":\"No\"}");
        TestClient client = server.client().as("dsk_acme");

        assertThat(attributesOf(spanOf(getAgent(server, PARENT, ""), "tools/call get_agent")))
                .containsEntry("error.type", "tool_error");
        assertThat(attributesOf(spanOf(client.call("invented", "{}"), "tools/call")))
                .containsEntry("error.type", "-32602")
                .containsEntry("rpc.response.status_code", "-32602")
                .doesNotContainValue("invented");
        assertThat(spanOf(client.rpc("invented"), "_OTHER").getStatus().getStatusCode())
                .isEqualTo(StatusCode.ERROR);
    }

    @Test
    void aToolThatAResourceRunsIsAChildOfTheRead() {
        SpanData read = spanOf(
                server.client()
                        .as("dsk_acme")
                        .post(TestClient.request("resources/read", "{\"uri\":\"desk://workflows/w\"}")),
                "resources/read");

        assertThat(ENDED)
                .filteredOn(span -> span.getParentSpanId().equals(read.getSpanId()))
                .extracting(SpanData::getName)
                .containsExactly("tools/call get_workflow");
    }

    @Test
    void withNoExporterTheTraceIsPassedOnIfItIsWellFormed() {
        TestServer plain = TestServer.shared();
        getAgent(plain, PARENT, "a=1");
        getAgent(plain, PARENT, "a=1\r\nX-MCP-User-Id: boss");
        getAgent(plain, PARENT + "\n", "a=1");

        assertThat(sent(plain, "traceparent")).containsExactly(PARENT, PARENT, OF_THE_PROXY);
        assertThat(sent(plain, "tracestate")).containsExactly("a=1", null, null);
    }

    private static Answer getAgent(TestServer target, String traceparent, String tracestate) {
        ObjectNode params = ModernClient.json("{'name': 'get_agent', 'arguments': {'agentId': 'a'}}");
        params.putObject("_meta").put("traceparent", traceparent).put("tracestate", tracestate);
        return target.client()
                .as("dsk_acme")
                .with("traceparent", OF_THE_PROXY)
                .post(TestClient.request("tools/call", params.toString()));
    }

    private static List<String> sent(TestServer target, String header) {
        return target.backend.calls().stream()
                .map(call -> call.headers().get(header))
                .toList();
    }

    private static SpanData spanOf(Answer answer, String name) {
        return await().until(
                        () -> ENDED.stream()
                                .filter(span -> span.getName().equals(name)
                                        && attributesOf(span).containsValue(answer.header("X-Request-Id")))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static Map<String, Object> attributesOf(SpanData span) {
        return span.getAttributes().asMap().entrySet().stream()
                .collect(Collectors.toMap(entry -> entry.getKey().getKey(), Map.Entry::getValue));
    }

    private static OpenTelemetrySdk collecting() {
        SpanExporter exporter = new SpanExporter() {
            @Override
            public CompletableResultCode export(Collection<SpanData> spans) {
                ENDED.addAll(spans);
                return flush();
            }

            @Override
            public CompletableResultCode flush() {
                return CompletableResultCode.ofSuccess();
            }

            @Override
            public CompletableResultCode shutdown() {
                return flush();
            }
        };
        return OpenTelemetrySdk.builder()
                .setTracerProvider(SdkTracerProvider.builder()
                        .addSpanProcessor(SimpleSpanProcessor.create(exporter))
                        .build())
                .build();
    }
}
