package dev.chartermcp.core.features;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Task;
import dev.chartermcp.mcp.Tasks;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolError;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.WorkStatus;
import dev.chartermcp.spi.contract.Features;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tasks that are the backend's own jobs: started, polled and cancelled through the tools that a contract names. */
record BackendTasks(List<Features.Task> offered, CallerTools tools) implements Tasks {
    /** Starts the call as a task, if its contract and its arguments make it one. */
    Optional<Mono<ToolResult>> start(ToolCall call) {
        return contractOf(call.name())
                .filter(task -> task.when().entrySet().stream()
                        .allMatch(wanted ->
                                wanted.getValue().equals(call.arguments().get(wanted.getKey()))))
                .map(task -> tools.runUncut(task.start(), call)
                        .flatMap(result -> result instanceof ToolError
                                ? Mono.just(result)
                                : answerTo(task, ToolFailure.jsonOrThrow(result))));
    }

    @Override
    public Mono<Task> get(String taskId) {
        TaskId id = TaskId.parse(taskId).orElseThrow(BackendTasks::unknown);
        Features.Task task = contractOf(id.tool()).orElseThrow(BackendTasks::unknown);
        return tools.runUncut(task.poll(), argumentsFor(task, id)).flatMap(result -> {
            if (ToolFailure.isAbsence(result)) {
                throw unknown();
            }
            return describe(task, id, ToolFailure.jsonOrThrow(result));
        });
    }

    @Override
    public Mono<Void> cancel(String taskId) {
        return get(taskId).filter(task -> task.status() == Task.Status.WORKING).flatMap(working -> {
            TaskId id = TaskId.parse(taskId).orElseThrow();
            Features.Task task = contractOf(id.tool()).orElseThrow();
            if (task.cancel() == null || !tools.permits(task.cancel())) {
                return Mono.empty();
            }
            // A refusal is no error if the work ended in the meantime.
            return tools.run(task.cancel(), argumentsFor(task, id))
                    .ofType(ToolError.class)
                    .filterWhen(failure -> get(taskId).map(now -> now.status() == Task.Status.WORKING))
                    .flatMap(failure -> Mono.error(failure.toJsonRpc()));
        });
    }

    /** With no id there is nothing to follow. The result of another tool than the one called cannot pass for its own. */
    private Mono<ToolResult> answerTo(Features.Task task, ObjectNode started) {
        JsonNode backendId = started.path(task.id());
        if (backendId.isIntegralNumber() || !backendId.stringValue("").isEmpty()) {
            Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
            String id = new TaskId(task.name(), now, backendId).text();
            return Mono.just(
                    new ToolResult.Deferred(new Task(id, task.name(), Task.Status.WORKING, "started", now, now, null)));
        }
        if (task.start().equals(task.name())) {
            return tools.cutToFit(task.name(), started);
        }
        ToolException bad = BackendException.badReply("has no " + task.id() + " by which to follow the work");
        return Mono.just(new ToolError(
                bad.code(), requireNonNull(bad.getMessage()), bad.hint(), started, tools.requestId(), false));
    }

    private Mono<Task> describe(Features.Task task, TaskId id, ObjectNode state) {
        String word = state.path("status").stringValue("");
        state.set(task.id(), id.backendId());
        return switch (WorkStatus.of(word)) {
            case COMPLETED ->
                tools.cutToFit(task.name(), state.setAll(tools.constantsOf(task.name())))
                        .map(result -> taskOf(task, id, word, result));
            case FAILED -> Mono.just(taskOf(task, id, word, failure(state)));
            case GOING, CANCELLED -> Mono.just(taskOf(task, id, word, null));
        };
    }

    private static Task taskOf(Features.Task task, TaskId id, String word, @Nullable ToolResult result) {
        Task.Status unfinished =
                WorkStatus.of(word) == WorkStatus.CANCELLED ? Task.Status.CANCELLED : Task.Status.WORKING;
        return new Task(
                id.text(),
                task.name(),
                result == null ? unfinished : Task.Status.COMPLETED,
                word,
                id.createdAt(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                result);
    }

    private ToolResult failure(ObjectNode state) {
        return new ToolError(
                "TASK_FAILED",
                state.path("error").stringValue("The work failed."),
                "The details show how far it came. Mend the cause and call again.",
                state,
                tools.requestId(),
                false);
    }

    private Optional<Features.Task> contractOf(String tool) {
        return offered.stream().filter(task -> task.name().equals(tool)).findFirst();
    }

    private static ObjectNode argumentsFor(Features.Task task, TaskId id) {
        return Json.object().put(task.id(), id.backendId().asString());
    }

    private static JsonRpcException unknown() {
        return JsonRpcException.invalidParams("No such task.");
    }
}
