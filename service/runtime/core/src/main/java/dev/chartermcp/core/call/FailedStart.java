package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.WorkStatus;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes an error of work that has already failed by the time its start is answered. */
record FailedStart(Features.Task task, ToolAction action) implements ToolAction {
    /** {@code action} as it is, unless {@code tool} starts one of the {@code tasks}. */
    static ToolAction around(ToolAction action, Tool tool, List<Features.Task> tasks) {
        return tasks.stream()
                .filter(task -> task.start().equals(tool.name()))
                .findFirst()
                .<ToolAction>map(task -> new FailedStart(task, action))
                .orElse(action);
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        return action.run(arguments, context).doOnNext(started -> {
            if (WorkStatus.of(started.path("status").stringValue("")) == WorkStatus.FAILED) {
                throw new ToolException(
                        "TASK_FAILED",
                        started.path("error").stringValue("The work failed."),
                        "%s, with the %s in the details, shows how far it came. Mend the cause and call again."
                                .formatted(task.poll(), task.id()),
                        Json.object().put("status", "failed").set(task.id(), started.get(task.id())));
            }
        });
    }
}
