package dev.chartermcp.core.call;

import dev.chartermcp.core.results.Pager;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Tool;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool that can be called.
 *
 * @param cutsToFit false where the server itself reads the result
 */
record ServedTool(Tool contract, Pager pager, Lazy<Stages> stages, boolean cutsToFit) {
    record Stages(Arguments arguments, ToolAction action, Results results) {}

    /** It may throw a {@link ToolException} if the call cannot begin. Its first call prepares it, off the event loop. */
    Mono<ToolResult> call(CallContext context) {
        return stages.isReady()
                ? call(stages.get(), context)
                : Mono.defer(() -> call(stages.get(), context))
                        .subscribeOn(context.sender().account().worker());
    }

    private Mono<ToolResult> call(Stages prepared, CallContext context) {
        if (contract.needsTenant() && !context.caller().hasTenant()) {
            throw new ToolException(
                    "ORGANIZATION_REQUIRED",
                    "organizationId is required",
                    "The service key has no tenant of its own. Send X-Organization-Id with it, or use a client key.");
        }
        Arguments arguments = prepared.arguments();
        ToolAction action = prepared.action();
        Results results = prepared.results();
        ObjectNode given = context.call().arguments();
        String cursor = pager.takeCursor(given);
        if (cursor == null || !given.isEmpty()) {
            arguments.prepare(context.call().name(), given, context.sender().account());
        }
        long offset = pager.takeOffset(given);
        if (cursor == null) {
            return action.run(given, context)
                    .flatMap(result -> cutsToFit
                            ? pager.first(results.checked(result), offset, context.caller(), given)
                            : Mono.just(ToolResult.structured(results.checked(result))));
        }
        return pager.next(cursor, context.caller(), given, Mono.defer(() -> {
            // A cursor needs no key, so it cannot vouch that no argument is missing.
            arguments.prepare(contract.name(), given, context.sender().account());
            return action.run(given, context).map(results::checked);
        }));
    }

    /** Whether a call only fetches a further page. Such a call must not become a task. */
    boolean continues(ObjectNode given) {
        return pager.continues(given);
    }

    ServedTool uncut() {
        return new ServedTool(contract, pager, stages, /* cutsToFit= */ false);
    }
}
