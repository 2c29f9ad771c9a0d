package dev.chartermcp.core.observe;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.mcp.RequestInfo;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Makes a span for each HTTP request, MCP request and tool call, in the application's OpenTelemetry or else for the endpoint that is set. */
@Component
public final class Spans implements AutoCloseable {

    private static final String TRACEPARENT = Trace.PARENT.toString();
    private static final String TRACESTATE = Trace.STATE.toString();

    private final @Nullable OpenTelemetrySdk own;
    private final @Nullable OpenTelemetry sdk;
    private final boolean overStdio;

    /** The spans of {@code tools/call} requests under way, which their tools' outcomes go on. */
    private final Map<Call, Span> calls = new ConcurrentHashMap<>();

    private record Call(Trace trace, String tool) {}

    /** {@code trace} is what the request passes on; {@code end} takes the code of its JSON-RPC error, or 0. */
    public record McpRequest(Trace trace, IntConsumer end) {}

    /** {@code trace} is what the request passes on; {@code end} takes its route and HTTP status. */
    public record Request(Trace trace, ObjIntConsumer<String> end) {}

    Spans(Settings settings, ObjectProvider<OpenTelemetry> applications) {
        OpenTelemetry provided = applications.getIfUnique();
        URI endpoint = settings.observability().otlpEndpoint();
        own = provided != null || endpoint == null ? null : start(endpoint);
        sdk = provided == null ? own : provided;
        overStdio = settings.stdio() != null;
    }

    public Request request(Trace received) {
        if (sdk == null) {
            return new Request(received, (route, status) -> {});
        }
        Span span = sdk.getTracer("charter")
                .spanBuilder("request")
                .setSpanKind(SpanKind.SERVER)
                .setParent(contextOf(received))
                .setAttribute("charter.request.id", received.requestId())
                .startSpan();
        return new Request(
                passedOn(span, received),
                (route, status) -> span.updateName("request " + route)
                        .setAttribute("http.response.status_code", status)
                        .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
                        .end());
    }

    /**
     * A trace that the request itself names comes before its message's, which it then links to. Absent if there is
     * nothing to record or to pass on.
     */
    public @Nullable McpRequest mcpRequest(RequestInfo request, @Nullable String tool, Supplier<Trace> traces) {
        String named = request.meta().path(TRACEPARENT).stringValue(null);
        if (sdk == null && named == null) {
            return null;
        }
        Trace message = traces.get();
        Trace parent = message.within(named, request.meta().path(TRACESTATE).stringValue(null));
        if (sdk == null) {
            return new McpRequest(parent, code -> {});
        }
        Span span = sdk.getTracer("charter")
                .spanBuilder(McpAttributes.nameOf(request.method(), tool))
                .setSpanKind(SpanKind.SERVER)
                .setParent(contextOf(parent))
                .addLink(
                        parent.equals(message)
                                ? SpanContext.getInvalid()
                                : Span.fromContext(contextOf(message)).getSpanContext())
                .setAllAttributes(McpAttributes.of(request, tool, overStdio))
                .setAttribute("charter.request.id", message.requestId())
                .startSpan();
        var call = new Call(passedOn(span, parent), requireNonNullElse(tool, ""));
        if (span.isRecording()) {
            calls.put(call, span);
        }
        return new McpRequest(call.trace(), code -> {
            calls.remove(call);
            if (code != 0) {
                fail(span.setAttribute("rpc.response.status_code", String.valueOf(code)), String.valueOf(code));
            }
            span.end();
        });
    }

    /** A call that has just ended. One that a resource or a task made gets a span of its own. */
    void tool(Trace trace, String tool, String outcome, boolean failed, long nanos) {
        if (sdk == null) {
            return;
        }
        Span asked = calls.get(new Call(trace, tool));
        Span span = asked != null
                ? asked
                : sdk.getTracer("charter")
                        .spanBuilder(McpAttributes.nameOf(McpAttributes.TOOLS_CALL, tool))
                        .setParent(contextOf(trace))
                        .setAllAttributes(McpAttributes.ofTool(tool))
                        .setStartTimestamp(Instant.now().minusNanos(nanos))
                        .startSpan();
        span.setAttribute("charter.outcome", outcome);
        if (failed) {
            fail(span, "tool_error");
        }
        if (asked == null) {
            span.end(Instant.now());
        }
    }

    @Override
    public void close() {
        if (own != null) {
            own.close();
        }
    }

    /** These are defaults: the SDK reads its other {@code OTEL_*} variables itself. */
    private static OpenTelemetrySdk start(URI endpoint) {
        return AutoConfiguredOpenTelemetrySdk.builder()
                .disableShutdownHook()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name", "charter",
                        "otel.metrics.exporter", "none",
                        "otel.logs.exporter", "none"))
                .addPropertiesCustomizer(given -> Map.of(
                        "otel.exporter.otlp.endpoint",
                        endpoint.toString(),
                        "otel.exporter.otlp.protocol",
                        "http/protobuf"))
                .build()
                .getOpenTelemetrySdk();
    }

    private static void fail(Span span, String type) {
        span.setAttribute("error.type", type).setStatus(StatusCode.ERROR);
    }

    private static Trace passedOn(Span span, Trace received) {
        Map<String, String> headers = new HashMap<>();
        W3CTraceContextPropagator.getInstance()
                .inject(Context.root().with(span), headers, (carrier, name, value) -> headers.put(name, value));
        return new Trace(received.requestId(), headers.get(TRACEPARENT), headers.get(TRACESTATE));
    }

    private static Context contextOf(Trace trace) {
        return W3CTraceContextPropagator.getInstance().extract(Context.root(), trace, new TextMapGetter<>() {
            @Override
            public Iterable<String> keys(Trace carrier) {
                return List.of(TRACEPARENT, TRACESTATE);
            }

            @Override
            public @Nullable String get(@Nullable Trace carrier, String key) {
                return key.equals(TRACEPARENT) ? trace.traceparent() : trace.tracestate();
            }
        });
    }
}
