package dev.chartermcp.core.call;

import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.WorkStatus;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Has a tool that starts or polls a task's work name the tool to poll, for as long as that work goes on. */
record PollHint(Features.Task task, ToolAction action) implements ToolAction {
    private static final String FIELD = "hint";

    static ToolAction around(ToolAction action, Tool tool, List<Features.Task> tasks) {
        JsonNode output = tool.outputSchema();
        if (output == null || !allowsText(Schemas.property(output, FIELD))) {
            return action;
        }
        return tasks.stream()
                .filter(task -> task.start().equals(tool.name()) || task.poll().equals(tool.name()))
                .findFirst()
                .<ToolAction>map(task -> new PollHint(task, action))
                .orElse(action);
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        return action.run(arguments, context).doOnNext(result -> {
            if (result instanceof ObjectNode state
                    && (state.hasNonNull(task.id()) || arguments.has(task.id()))
                    && !WorkStatus.of(state.path("status").stringValue("")).hasEnded()
                    && !state.hasNonNull(FIELD)
                    && context.view().named(task.poll()) != null) {
                state.put(
                        FIELD,
                        "Still going. Call %s with the same %s until the status is completed, failed or cancelled."
                                .formatted(task.poll(), task.id()));
            }
        });
    }

    private static boolean allowsText(JsonNode schema) {
        return schema.has("type") ? Schemas.allows(schema, "string") : !schema.has("anyOf");
    }
}
