package dev.chartermcp.core.call;

import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Tool;
import java.util.Objects;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Has the user confirm a destructive call, where the client can ask. It comes after validation, so consent is not wasted. */
record Confirmation(Tool tool, String title, ToolAction action) implements ToolAction {
    static ToolAction around(ToolAction action, Tool tool, String mode) {
        return tool.destructive()
                ? new Confirmation(
                        tool,
                        Objects.requireNonNull(tool.listings().get(mode))
                                .path("title")
                                .stringValue(tool.name()),
                        action)
                : action;
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        Dialogue dialogue = context.call().dialogue();
        if (!dialogue.answers(Dialogue.FORMS) || arguments.path("dryRun").booleanValue(false)) {
            return action.run(arguments, context);
        }
        return dialogue.confirm(question(arguments))
                .flatMap(agreed -> agreed
                        ? action.run(arguments, context)
                        : Mono.error(new ToolException(
                                "NOT_CONFIRMED",
                                "The user did not confirm this call.",
                                "Nothing was changed. Do not repeat it unless the user asks.")));
    }

    /** Values are shown as JSON, so that a model's text cannot pass for our own. */
    private String question(ObjectNode arguments) {
        ObjectNode shown = arguments.deepCopy();
        Pruner.removing(tool.inputSchema(), Marks::isSecret).prune(shown);
        return shown.propertyStream()
                .map(argument -> "\n" + JsonRpcException.excerpt(argument.getKey()) + ": "
                        + JsonRpcException.excerpt(argument.getValue().toString()))
                .collect(Collectors.joining("", title + "? This may not be reversible.", ""));
    }
}
