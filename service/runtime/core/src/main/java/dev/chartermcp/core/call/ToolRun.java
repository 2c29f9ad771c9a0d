package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.common.net.Timeouts;
import dev.chartermcp.core.backend.BackendErrors;
import dev.chartermcp.core.backend.Outages;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.ToolError;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** One call from start to end. However it ends, it is audited once, and a failure becomes a result that a model can read. */
final class ToolRun {
    /** Clients give up near 60 s; an answer is promised within 50. */
    static final Duration DEADLINE = Duration.ofSeconds(48);

    /** What a call holds however small it is: its operators, a connection and a place in the log. */
    private static final int BYTES_OF_A_CALL = 24 * 1024;

    private final ServedTool tool;
    private final CallContext context;
    private final EventLog events;
    private final AtomicBoolean ended = new AtomicBoolean();

    private ToolRun(ServedTool tool, CallContext context, EventLog events) {
        this.tool = tool;
        this.context = context;
        this.events = events;
    }

    /** Closes the context's account at the end. */
    static Mono<ToolResult> of(ServedTool tool, CallContext context, EventLog events) {
        return Mono.create(outcome -> {
            if (events.reserveAuditRecord()) {
                new ToolRun(tool, context, events).run(outcome);
                return;
            }
            RequestRefusedException refusal = RequestRefusedException.busy(
                    "AUDIT_UNAVAILABLE", "The audit log cannot take a record, so the call was not run.");
            events.refused(refusal.code(), context.caller(), context.trace());
            outcome.error(refusal.toJsonRpc(context.trace()));
        });
    }

    private void run(MonoSink<ToolResult> outcome) {
        Account account = context.sender().account();
        outcome.onDispose(() -> {
            audit(context.call().dialogue().awaitsInput() ? "input_required" : "cancelled");
            account.close();
        });
        Mono<ToolResult> work =
                account.isLarge() ? Mono.defer(this::begin).subscribeOn(account.worker()) : Ready.now(this::begin);
        outcome.onCancel(Timeouts.run(
                work,
                context.timeLeft(),
                outcome.contextView(),
                result -> {
                    audit("ok");
                    outcome.success(result);
                },
                failure -> fail(failure, outcome)));
    }

    private Mono<ToolResult> begin() {
        context.sender().account().charge(BYTES_OF_A_CALL);
        return tool.call(context);
    }

    private void fail(Throwable failure, MonoSink<ToolResult> outcome) {
        if (failure instanceof JsonRpcException clientCannotAnswer) {
            outcome.error(clientCannotAnswer);
            return;
        }
        ToolException error = context.sender().hasWritten() ? Outages.afterAWrite(explain(failure)) : explain(failure);
        String message = requireNonNull(error.getMessage());
        audit(error.code());
        if (BackendErrors.isOutage(error)) {
            outcome.error(RequestRefusedException.unavailable(message).toJsonRpc(context.trace()));
            return;
        }
        outcome.success(new ToolError(
                error.code(),
                message,
                error.hint(),
                error.details(),
                context.trace().requestId(),
                isAbsence(error)));
    }

    /** Only the first outcome counts. */
    private void audit(String outcome) {
        if (!ended.getAndSet(true)) {
            long nanos = System.nanoTime() - context.began();
            events.toolCalled(context.caller(), context.trace(), tool.contract().name(), outcome, nanos);
        }
    }

    private ToolException explain(Throwable failure) {
        if (failure instanceof ToolException explained) {
            return explained;
        }
        if (failure instanceof Timeouts.DeadlineException) {
            return timedOut();
        }
        if (failure instanceof NoRoomException noRoom && noRoom.permanent()) {
            return new ToolException(
                    "TOO_LARGE",
                    "This call needs more memory than the server gives one tenant.",
                    "Send or ask for less, or ask the operator for a larger heap.");
        }
        if (failure instanceof NoRoomException) {
            return new ToolException(
                    "SERVER_BUSY",
                    "Other calls fill your share of the server's memory.",
                    "Try again shortly, with fewer calls at once.");
        }
        events.failed(context.trace(), failure);
        return new ToolException(
                "INTERNAL_ERROR",
                "The server failed while running this tool.",
                "Tell the operator, with the request id.");
    }

    /** An id that is unknown, another tenant's or malformed, which a caller must not be able to tell apart. */
    private static boolean isAbsence(ToolException error) {
        if (error instanceof BackendException refused) {
            return refused.isAbsence();
        }
        String code = error.code();
        return code.endsWith("NOT_FOUND")
                || code.equals("INVALID_ARGUMENTS")
                || (code.startsWith("UNKNOWN_") && !code.endsWith("_ERROR"));
    }

    private static ToolException timedOut() {
        return new ToolException(
                "TIMEOUT",
                "The call did not finish within %d seconds.".formatted(DEADLINE.toSeconds()),
                "If it changes data, read the current state to see whether it did before you repeat it.");
    }
}
