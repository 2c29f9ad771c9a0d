package dev.chartermcp.embedded;

import dev.chartermcp.common.Json;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A failure that the caller is told about, with an HTTP status and a stable code. */
public class ApiException extends RuntimeException {
    private final int status;
    private final String code;
    private final ObjectNode details = Json.object();

    public ApiException(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public static ApiException invalid(String message) {
        return new ApiException(400, "VALIDATION_ERROR", message);
    }

    /** The one answer for what does not exist and for what belongs to someone else. */
    public static ApiException notFound(String kind) {
        return new ApiException(404, "NOT_FOUND", kind + " not found.");
    }

    /** Adds a field to the reply, beside the message and the code. */
    public ApiException with(String field, String value) {
        details.put(field, value);
        return this;
    }

    public ApiException with(String field, JsonNode value) {
        details.set(field, value);
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    /** In the shape that the contracts give errors. */
    public ObjectNode toJson() {
        return details.deepCopy().put("error", getMessage()).put("code", code);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
