package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends one request's progress notifications, rising and never after its answer. */
final class Progress {
    private static final int MAX_MESSAGE_LENGTH = 1_000;

    private final Exchange exchange;
    private final @Nullable JsonNode token;
    private double last = Double.NEGATIVE_INFINITY;

    Progress(Exchange exchange) {
        this.exchange = exchange;
        this.token = exchange.request().progressToken().orElse(null);
    }

    synchronized void report(double done, String message) {
        if (token == null || !Double.isFinite(done) || done <= last) {
            return;
        }
        last = done;
        ObjectNode params = Json.object().set(MetaKeys.PROGRESS_TOKEN, token).put("progress", done);
        if (exchange.revision().atLeast(Revision.V2025_03_26)) {
            params.put("message", message.length() <= MAX_MESSAGE_LENGTH ? message : JsonRpcException.excerpt(message));
        }
        exchange.channel().send(Outgoing.notification("notifications/progress", params));
    }

    /** Falls silent once {@code work} has ended, in whatever way. */
    <T> Mono<T> during(Mono<T> work) {
        return token == null ? work : work.doOnTerminate(this::end).doOnCancel(this::end);
    }

    private synchronized void end() {
        last = Double.POSITIVE_INFINITY;
    }
}
