package dev.chartermcp.server.tools;

import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Tool;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** A tool's three stages, prepared once. */
record ServedTool(Tool contract, Arguments arguments, ToolAction action, Results results) {
    /** Throws a {@link ToolException} if the call cannot begin. */
    Mono<ToolResult> call(CallContext context) {
        if (contract.needsTenant() && !context.caller().hasTenant()) {
            throw new ToolException(
                    "ORGANIZATION_REQUIRED",
                    "organizationId is required",
                    "The service key has no tenant of its own. Send X-Organization-Id with it, or use a client key.");
        }
        ObjectNode given = context.call().arguments();
        arguments.prepare(context.call().name(), given);
        int offset = results.takeOffset(given);
        return action.run(given, context).map(result -> results.present(result, offset));
    }
}
