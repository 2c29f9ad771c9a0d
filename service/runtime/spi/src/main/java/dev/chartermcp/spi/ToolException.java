package dev.chartermcp.spi;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A failure that the calling model can read and act on. All of it is shown to the client. */
public class ToolException extends RuntimeException {
    private final String code;
    private final String hint;
    private final transient @Nullable JsonNode details;

    public ToolException(String code, String message, String hint) {
        this(code, message, hint, null);
    }

    /**
     * Describes a failure.
     *
     * @param code stable, in upper snake case
     * @param message what went wrong
     * @param hint what to do next
     */
    public ToolException(String code, String message, String hint, @Nullable JsonNode details) {
        super(message, null, false, false);
        this.code = code;
        this.hint = hint;
        this.details = details;
    }

    public String code() {
        return code;
    }

    public String hint() {
        return hint;
    }

    public @Nullable JsonNode details() {
        return details;
    }
}
