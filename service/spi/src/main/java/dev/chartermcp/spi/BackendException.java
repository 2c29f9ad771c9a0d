package dev.chartermcp.spi;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The backend answered with an error status. A handler that lets it pass shows it as a tool error. */
public final class BackendException extends ToolException {
    private final int status;

    public BackendException(int status, String code, String message, String hint, @Nullable JsonNode details) {
        super(code, message, hint, details);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
