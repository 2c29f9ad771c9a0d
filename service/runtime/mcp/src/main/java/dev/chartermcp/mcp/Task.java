package dev.chartermcp.mcp;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A tool call that outlives its request, as it stands now.
 *
 * @param message for the user, such as the backend's own word for the state
 * @param result present once it is completed, which it also is when the tool failed
 */
public record Task(
        String id,
        String tool,
        Status status,
        String message,
        Instant createdAt,
        Instant updatedAt,
        @Nullable ToolResult result) {

    public enum Status {
        WORKING,
        COMPLETED,
        CANCELLED
    }
}
