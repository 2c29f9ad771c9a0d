package dev.chartermcp.server.tools;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Runs one call through its stages, audits it, and turns any failure into a result that a model can read. */
@Component
final class ToolRunner {
    private final Mono<Duration> deadline = Deadline.after(Deadline.OF_A_CALL);
    private final Events events;

    ToolRunner(Events events) {
        this.events = events;
    }

    Mono<ToolResult> run(ServedTool tool, CallContext context) {
        var audited = new AtomicBoolean();
        Consumer<String> audit = outcome -> {
            if (audited.compareAndSet(false, true)) {
                events.toolCalled(
                        context.caller(),
                        context.trace(),
                        tool.contract().name(),
                        outcome,
                        System.nanoTime() - context.began());
            }
        };
        return Mono.defer(() -> stages(tool, context))
                .timeout(deadline, Mono.error(ToolRunner::timedOut))
                .doOnNext(result -> audit.accept("ok"))
                .doOnCancel(
                        () -> audit.accept(context.call().dialogue().awaitsInput() ? "input_required" : "cancelled"))
                .onErrorResume(failure -> {
                    ToolException error = explain(failure, context.trace());
                    audit.accept(error.code());
                    return answer(error, context.trace());
                });
    }

    private static Mono<ToolResult> stages(ServedTool tool, CallContext context) {
        if (tool.contract().needsTenant() && !context.caller().hasTenant()) {
            throw new ToolException(
                    "ORGANIZATION_REQUIRED",
                    "organizationId is required",
                    "The service key has no tenant of its own. Send X-Organization-Id with it, or use a client key.");
        }
        ObjectNode arguments = context.call().arguments();
        tool.arguments().prepare(context.call().name(), arguments);
        int offset = tool.results().takeOffset(arguments);
        return tool.action()
                .run(arguments, context)
                .map(result -> tool.results().present(result, offset));
    }

    private ToolException explain(Throwable failure, Trace trace) {
        if (failure instanceof ToolException explained) {
            return explained;
        }
        events.failed(trace, failure);
        return new ToolException(
                "INTERNAL_ERROR",
                "The server failed while running this tool.",
                "Tell the operator, with the request id.");
    }

    private static Mono<ToolResult> answer(ToolException error, Trace trace) {
        if (error instanceof BackendException refused && refused.status() == 401) {
            return Mono.error(
                    Denial.unavailable(requireNonNull(error.getMessage())).toRefusal(trace));
        }
        ObjectNode body = Json.object()
                .put("code", error.code())
                .put("error", error.getMessage())
                .put("hint", error.hint());
        if (error.details() != null) {
            body.set("details", error.details());
        }
        return Mono.just(
                new ToolResult.Failure(body.put("requestId", trace.requestId()).toString()));
    }

    private static ToolException timedOut() {
        return new ToolException(
                "TIMEOUT",
                "The call did not finish within %d seconds.".formatted(Deadline.OF_A_CALL.toSeconds()),
                "If it changes data, read the current state to see whether it did before you repeat it.");
    }
}
