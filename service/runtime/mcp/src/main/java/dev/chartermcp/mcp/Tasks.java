package dev.chartermcp.mcp;

import reactor.core.publisher.Mono;

/** One caller's long-running calls. Both methods fail with {@link JsonRpcException#invalidParams} for an unknown id. */
public interface Tasks {
    Mono<Task> get(String taskId);

    /** Asks for the work to stop. It is no error if it has ended, or cannot be stopped. */
    Mono<Void> cancel(String taskId);
}
