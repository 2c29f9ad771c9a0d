package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.ToolHandler;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a tool does, from checked arguments to a result that is not yet fit to show. */
interface ToolAction {
    Mono<JsonNode> run(ObjectNode arguments, CallContext context);

    /** The arguments are charged again, since a handler maps them on, and each step makes a copy. */
    static <I, O> ToolAction of(Class<I> input, ToolHandler<I, O> handler) {
        return (arguments, context) -> {
            context.sender().account().chargeCopies(arguments, 4);
            return handler.call(read(arguments, input), context).single().map(Json.MAPPER::<JsonNode>valueToTree);
        };
    }

    private static <I> I read(ObjectNode arguments, Class<I> input) {
        try {
            return Json.MAPPER.treeToValue(arguments, input);
        } catch (JacksonException unfit) {
            // Having passed the schema, only a file without content, or a number too large for its Java type, gets
            // here.
            if (unfit.getCause() instanceof ToolException badFile) {
                throw badFile;
            }
            String field = unfit.getPath().isEmpty()
                    ? "An argument"
                    : unfit.getPath().get(0).getPropertyName();
            throw new ToolException("INVALID_ARGUMENTS", field + " is out of range.", "Use a smaller number.");
        }
    }
}
