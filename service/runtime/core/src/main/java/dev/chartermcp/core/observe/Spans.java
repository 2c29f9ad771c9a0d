package dev.chartermcp.core.observe;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Settings;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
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
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Makes a span for each request and each tool call, in the application's OpenTelemetry or else for the endpoint that is set. */
@Component
public final class Spans implements AutoCloseable {

    private static final String TRACEPARENT = Trace.PARENT.toString();
    private static final String TRACESTATE = Trace.STATE.toString();

    private final @Nullable OpenTelemetrySdk own;
    private final @Nullable OpenTelemetry sdk;

    /** {@code trace} is what the request passes on; {@code end} takes its route and HTTP status. */
    public record Request(Trace trace, ObjIntConsumer<String> end) {}

    Spans(Settings settings, ObjectProvider<OpenTelemetry> applications) {
        OpenTelemetry provided = applications.getIfUnique();
        URI endpoint = settings.observability().otlpEndpoint();
        own = provided != null || endpoint == null ? null : start(endpoint);
        sdk = provided == null ? own : provided;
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
        Map<String, String> headers = new HashMap<>();
        W3CTraceContextPropagator.getInstance()
                .inject(Context.root().with(span), headers, (carrier, name, value) -> headers.put(name, value));
        return new Request(
                new Trace(received.requestId(), headers.get(TRACEPARENT), headers.get(TRACESTATE)),
                (route, status) -> span.updateName("request " + route)
                        .setAttribute("http.response.status_code", status)
                        .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
                        .end());
    }

    /** A call that has just ended. */
    void tool(Trace trace, String tool, String outcome, boolean failed, long nanos) {
        if (sdk != null) {
            Instant now = Instant.now();
            sdk.getTracer("charter")
                    .spanBuilder("tools/call " + tool)
                    .setParent(contextOf(trace))
                    .setAttribute("charter.outcome", outcome)
                    .setStartTimestamp(now.minusNanos(nanos))
                    .startSpan()
                    .setStatus(failed ? StatusCode.ERROR : StatusCode.UNSET)
                    .end(now);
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
