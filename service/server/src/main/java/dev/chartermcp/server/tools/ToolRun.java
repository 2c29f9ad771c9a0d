package dev.chartermcp.server.tools;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.limits.Alarm;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import tools.jackson.databind.node.ObjectNode;

/** One call from start to end. However it ends, it is audited once, and a failure becomes a result that a model can read. */
final class ToolRun extends BaseSubscriber<ToolResult> {
    /** Clients give up near 60 s; an answer is promised within 50. */
    static final Duration DEADLINE = Duration.ofSeconds(48);

    private final ServedTool tool;
    private final CallContext context;
    private final Events events;
    private final MonoSink<ToolResult> answer;
    private final AtomicBoolean ended = new AtomicBoolean();

    private ToolRun(ServedTool tool, CallContext context, Events events, MonoSink<ToolResult> answer) {
        this.tool = tool;
        this.context = context;
        this.events = events;
        this.answer = answer;
    }

    static Mono<ToolResult> of(ServedTool tool, CallContext context, Events events) {
        return Mono.create(answer -> new ToolRun(tool, context, events, answer).start());
    }

    private void start() {
        var deadline = new Alarm(context.timeLeft(), this::giveUp);
        answer.onCancel(this::abandon).onDispose(deadline::cancel);
        try {
            tool.call(context).subscribe(this);
        } catch (RuntimeException failure) {
            hookOnError(failure);
        }
    }

    @Override
    protected void hookOnNext(ToolResult result) {
        if (end("ok")) {
            answer.success(result);
        }
    }

    @Override
    protected void hookOnError(Throwable failure) {
        ToolException error = explain(failure);
        if (!end(error.code())) {
            return;
        }
        if (error instanceof BackendException refused && refused.status() == 401) {
            answer.error(Denial.unavailable(requireNonNull(error.getMessage())).toRefusal(context.trace()));
        } else {
            answer.success(failureOf(error));
        }
    }

    private void giveUp() {
        cancel();
        hookOnError(new ToolException(
                "TIMEOUT",
                "The call did not finish within %d seconds.".formatted(DEADLINE.toSeconds()),
                "If it changes data, read the current state to see whether it did before you repeat it."));
    }

    private void abandon() {
        if (end(context.call().dialogue().awaitsInput() ? "input_required" : "cancelled")) {
            cancel();
        }
    }

    /** Audits the call, unless it has ended already. */
    private boolean end(String outcome) {
        if (ended.getAndSet(true)) {
            return false;
        }
        long nanos = System.nanoTime() - context.began();
        events.toolCalled(context.caller(), context.trace(), tool.contract().name(), outcome, nanos);
        return true;
    }

    private ToolException explain(Throwable failure) {
        if (failure instanceof ToolException explained) {
            return explained;
        }
        events.failed(context.trace(), failure);
        return new ToolException(
                "INTERNAL_ERROR",
                "The server failed while running this tool.",
                "Tell the operator, with the request id.");
    }

    private ToolResult failureOf(ToolException error) {
        ObjectNode body = Json.object()
                .put("code", error.code())
                .put("error", error.getMessage())
                .put("hint", error.hint());
        if (error.details() != null) {
            body.set("details", error.details());
        }
        return new ToolResult.Failure(
                body.put("requestId", context.trace().requestId()).toString());
    }
}
