package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Task;
import dev.chartermcp.mcp.Tasks;
import io.modelcontextprotocol.modern.McpSchema.ResultType;
import java.util.Locale;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** The Tasks extension, which exists from 2026-07-28 on. */
final class TaskMethods {
    static final String EXTENSION = "io.modelcontextprotocol/tasks";

    /** Each poll counts against the caller's rate limit. */
    private static final int POLL_INTERVAL_MS = 2000;

    private TaskMethods() {}

    static boolean declaredBy(Exchange exchange) {
        return exchange.clientCapabilities().path("extensions").path(EXTENSION).isObject();
    }

    static ObjectNode created(Exchange exchange, Task task) {
        return describe(exchange.result("task"), task);
    }

    static Mono<ObjectNode> answer(Exchange exchange) {
        Tasks tasks = exchange.service().tasks().orElse(null);
        if (tasks == null || !exchange.revision().modern()) {
            throw exchange.methodNotFound();
        }
        if (!declaredBy(exchange)) {
            ObjectNode required = Json.object();
            required.putObject("extensions").putObject(EXTENSION);
            throw exchange.missingCapabilities(required);
        }
        String id = exchange.request().text("taskId");
        ObjectNode result = exchange.result(ResultType.COMPLETE);
        return switch (exchange.request().method()) {
            case "tasks/cancel" -> tasks.cancel(id).thenReturn(result);
            // No task of ours waits for input, and answers that nobody asked for are to be ignored.
            case "tasks/update" -> tasks.get(id).thenReturn(result);
            default -> tasks.get(id).map(task -> withOutcome(exchange, describe(result, task), task));
        };
    }

    private static ObjectNode withOutcome(Exchange exchange, ObjectNode result, Task task) {
        return task.result() == null
                ? result
                : result.set("result", ToolMethods.result(exchange, task.tool(), task.result()));
    }

    private static ObjectNode describe(ObjectNode result, Task task) {
        return result.put("taskId", task.id())
                .put("status", task.status().name().toLowerCase(Locale.ROOT))
                .put("statusMessage", task.message())
                .put("createdAt", task.createdAt().toString())
                .put("lastUpdatedAt", task.updatedAt().toString())
                .putNull("ttlMs")
                .put("pollIntervalMs", POLL_INTERVAL_MS);
    }
}
