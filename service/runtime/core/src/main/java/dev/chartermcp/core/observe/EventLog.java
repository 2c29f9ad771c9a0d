package dev.chartermcp.core.observe;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.boot.standalone.QueuedLog;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;
import org.springframework.stereotype.Component;

/** The records that an operator searches for. None takes arguments, results or credentials. */
@Component
public final class EventLog {
    static final String AUDIT = "audit";
    static final String SECURITY = "security";

    private static final Logger auditLog = LoggerFactory.getLogger(AUDIT);
    private static final Logger securityLog = LoggerFactory.getLogger(SECURITY);
    private static final Logger log = LoggerFactory.getLogger(EventLog.class);

    private static final Set<String> NOT_ERRORS = Set.of("ok", "cancelled", "input_required");

    private final Metrics metrics;
    private final Spans spans;
    private final long slowNanos;

    EventLog(Metrics metrics, Spans spans, Settings settings) {
        this.spans = spans;
        this.metrics = metrics;
        this.slowNanos = settings.observability().slowRequest().toNanos();
    }

    /** Whether a call may run. If so, it must end in one {@link #toolCalled}, whose record then cannot be dropped. */
    public boolean reserveAuditRecord() {
        return Logging.reserveAuditRecord();
    }

    /** {@code outcome} is {@code ok}, {@code cancelled}, {@code input_required} or the error's code. */
    public void toolCalled(Caller caller, Trace trace, String tool, String outcome, long nanos) {
        LoggingEventBuilder record = auditLog.atInfo();
        audit(
                Logging.reservesAuditRecords() ? record.addMarker(QueuedLog.RESERVED) : record,
                caller,
                trace,
                tool,
                outcome,
                nanos);
    }

    /** A call that never ran, and so takes no place from one that does. */
    public void toolRefused(Caller caller, Trace trace, String tool, String code) {
        audit(auditLog.atInfo(), caller, trace, tool, code, 0);
    }

    private void audit(
            LoggingEventBuilder record, Caller caller, Trace trace, String tool, String outcome, long nanos) {
        boolean failed = !NOT_ERRORS.contains(outcome);
        // Error codes are the backend's to invent, so the metric counts them as one.
        metrics.tool(caller.catalogue(), tool, failed ? "error" : outcome, nanos);
        spans.tool(trace, tool, outcome, failed, nanos);
        about(record, caller, trace)
                .addKeyValue("tool", tool)
                .addKeyValue("outcome", outcome)
                .addKeyValue("durationMs", TimeUnit.NANOSECONDS.toMillis(nanos))
                .log("tool call");
        if (nanos > slowNanos) {
            about(log.atWarn(), caller, trace)
                    .addKeyValue("tool", tool)
                    .addKeyValue("durationMs", TimeUnit.NANOSECONDS.toMillis(nanos))
                    .log("slow request");
        }
    }

    /** A request was turned away before anyone was identified. */
    public void refused(String code, Trace trace, String address) {
        metrics.refusal(code);
        securityLog
                .atWarn()
                .addKeyValue("requestId", trace.requestId())
                .addKeyValue("address", address)
                .addKeyValue("code", code)
                .log("request refused");
    }

    /** A known caller was turned away. */
    public void refused(String code, Caller caller, Trace trace) {
        metrics.refusal(code);
        about(securityLog.atWarn(), caller, trace).addKeyValue("code", code).log("request refused");
    }

    public void signedIn(Caller caller, Trace trace, String clientId) {
        about(securityLog.atInfo(), caller, trace)
                .addKeyValue("clientId", clientId)
                .log("access granted");
    }

    public void failed(Trace trace, Throwable bug) {
        log.atError().addKeyValue("requestId", trace.requestId()).setCause(bug).log("unexpected failure");
    }

    private static LoggingEventBuilder about(LoggingEventBuilder event, Caller caller, Trace trace) {
        return event.addKeyValue("requestId", trace.requestId())
                .addKeyValue("catalogue", caller.catalogue())
                .addKeyValue("organizationId", caller.organizationId())
                .addKeyValue("userId", caller.userId());
    }
}
