package dev.chartermcp.core.observe;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.mcp.RequestInfo;
import dev.chartermcp.spi.Caller;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The records that an operator searches for. None takes arguments, results or credentials. */
@Component
public final class EventLog {
    /** The names of the two loggers that no log level should silence. */
    public static final String AUDIT = "audit";

    public static final String SECURITY = "security";

    private static final Logger auditLog = LoggerFactory.getLogger(AUDIT);
    private static final Logger securityLog = LoggerFactory.getLogger(SECURITY);
    private static final Logger log = LoggerFactory.getLogger(EventLog.class);
    private static final Set<String> NOT_ERRORS = Set.of("ok", "cancelled", "input_required");

    private final Metrics metrics;
    private final Spans spans;
    private final AuditTrail trail;
    private final long slowNanos;

    EventLog(Metrics metrics, Spans spans, AuditTrail trail, Settings settings) {
        this.spans = spans;
        this.metrics = metrics;
        this.trail = trail;
        this.slowNanos = settings.observability().slowRequest().toNanos();
    }

    /** Whether a call may run. If so, it must end in one {@link #toolCalled}, whose record then cannot be dropped. */
    public boolean reserveAuditRecord() {
        return trail.reserve();
    }

    /** {@code outcome} is {@code ok}, {@code cancelled}, {@code input_required} or the error's code. */
    public void toolCalled(Caller caller, Trace trace, String tool, String outcome, long nanos) {
        audit(trail.reserved(auditLog.atInfo()), caller, trace, tool, outcome, nanos);
    }

    /** A call that never ran, and so takes no place from one that does. */
    public void toolRefused(Caller caller, Trace trace, String tool, String code) {
        audit(auditLog.atInfo(), caller, trace, tool, code, 0);
    }

    /** Begins the span of an MCP request. {@code tool} is the one that it calls, if the caller has it. */
    public Spans.@Nullable McpRequest begin(RequestInfo request, @Nullable String tool, Supplier<Trace> traces) {
        return spans.mcpRequest(request, tool, traces);
    }

    /** A request was turned away before anyone was identified. */
    public void refused(String code, Trace trace, String address) {
        metrics.refusal(code);
        new Line(securityLog.atWarn(), trace)
                .with("address", address)
                .with("code", code)
                .log("request refused");
    }

    /** A known caller was turned away. */
    public void refused(String code, Caller caller, Trace trace) {
        metrics.refusal(code);
        new Line(securityLog.atWarn(), trace).about(caller).with("code", code).log("request refused");
    }

    /** Which check a token failed. Both values must be short, and neither the token itself. */
    public void tokenRefused(String check, String expected, String found, Trace trace) {
        new Line(securityLog.atWarn(), trace)
                .with("check", check)
                .with("expected", expected)
                .with("found", found)
                .log("token refused");
    }

    public void signedIn(Caller caller, Trace trace, String clientId) {
        new Line(securityLog.atInfo(), trace)
                .about(caller)
                .with("clientId", clientId)
                .log("access granted");
    }

    public void failed(Trace trace, Throwable bug) {
        new Line(log.atError().setCause(bug), trace).log("unexpected failure");
    }

    private void audit(
            LoggingEventBuilder record, Caller caller, Trace trace, String tool, String outcome, long nanos) {
        boolean failed = !NOT_ERRORS.contains(outcome);
        long millis = TimeUnit.NANOSECONDS.toMillis(nanos);
        // Error codes are the backend's to invent, so the metric counts them as one.
        metrics.tool(caller.catalogue(), tool, failed ? "error" : outcome, nanos);
        spans.tool(trace, tool, outcome, failed, nanos);
        new Line(record, trace)
                .about(caller)
                .with("tool", tool)
                .with("outcome", outcome)
                .with("durationMs", millis)
                .log("tool call");
        if (nanos > slowNanos) {
            new Line(log.atWarn(), trace)
                    .about(caller)
                    .with("tool", tool)
                    .with("durationMs", millis)
                    .log("slow request");
        }
    }

    /** A record being filled in. Repeated in its message, the fields are JSON, so that no value can pass for another line. */
    private final class Line {
        private final LoggingEventBuilder record;
        private final @Nullable ObjectNode repeated = trail.isStructured() ? null : Json.object();

        Line(LoggingEventBuilder record, Trace trace) {
            this.record = record;
            with("requestId", trace.requestId());
        }

        Line about(Caller caller) {
            return with("catalogue", caller.catalogue())
                    .with("organizationId", caller.organizationId())
                    .with("userId", caller.userId());
        }

        @SuppressWarnings("CheckReturnValue") // The builder is changed in place.
        Line with(String key, @Nullable Object value) {
            record.addKeyValue(key, value);
            if (repeated != null) {
                repeated.putPOJO(key, value);
            }
            return this;
        }

        void log(String message) {
            record.log(repeated == null ? message : message + " " + repeated);
        }
    }
}
