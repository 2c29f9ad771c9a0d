package dev.chartermcp.core.backend;

import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Operation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request, before credentials and identity are added.
 *
 * @param target the path and query, already encoded
 * @param body serialised as JSON
 * @param isRead whether it changes nothing, and so may be sent twice
 */
public record BackendRequest(
        String method,
        String target,
        Map<String, String> headers,
        @Nullable Object body,
        boolean isRead) {

    public BackendRequest {
        // Encoding leaves dots alone, and a server would resolve such a segment to another route.
        int query = target.indexOf('?');
        String path = (query < 0 ? target : target.substring(0, query)) + "/";
        if (path.contains("/./") || path.contains("/../") || (path.contains("//") && !path.equals("//"))) {
            throw new ToolException(
                    "INVALID_ARGUMENTS",
                    "An id cannot be empty, \".\" or \"..\".",
                    "Use an id that another tool returned.");
        }
    }

    public BackendRequest(String method, String target, Map<String, String> headers, @Nullable Object body) {
        this(method, target, headers, body, method.equals("GET"));
    }

    public static BackendRequest of(Operation operation, @Nullable Object body) {
        return new BackendRequest(operation.method(), operation.path(), Map.of(), body);
    }
}
