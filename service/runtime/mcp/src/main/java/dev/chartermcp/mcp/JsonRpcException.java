package dev.chartermcp.mcp;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A request that is answered with a JSON-RPC error. Alone over HTTP, it also sets the status and headers; in a batch or
 * on stdio it is only that request's error. The client is shown all of it.
 */
public final class JsonRpcException extends RuntimeException {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;

    private final int status;
    private final int code;
    private final transient Map<String, String> headers;
    private final transient @Nullable JsonNode data;

    public JsonRpcException(int status, int code, String message) {
        this(status, code, message, Map.of(), null);
    }

    public JsonRpcException(int status, int code, String message, Map<String, String> headers) {
        this(status, code, message, headers, null);
    }

    /** {@code data} is all that a batch member learns beside the message, so repeat there what the headers say. */
    public JsonRpcException(
            int status, int code, String message, Map<String, String> headers, @Nullable JsonNode data) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.headers = Map.copyOf(headers);
        this.data = data;
    }

    public static JsonRpcException invalidRequest(String message) {
        return new JsonRpcException(400, INVALID_REQUEST, message);
    }

    public static JsonRpcException invalidParams(String message) {
        return new JsonRpcException(200, INVALID_PARAMS, message);
    }

    /** {@code hint} is a sentence such as a suggestion, or empty. */
    public static JsonRpcException unknownTool(String name, String hint) {
        return invalidParams(
                "Unknown tool: %s. %s".formatted(excerpt(name), hint).strip());
    }

    /** A client's text, cut to a length that is safe to send back. */
    public static String excerpt(String text) {
        return text.length() <= 120 ? text : text.substring(0, text.offsetByCodePoints(0, 60)) + "…";
    }

    public int status() {
        return status;
    }

    public int code() {
        return code;
    }

    public Map<String, String> headers() {
        return headers;
    }

    public @Nullable JsonNode data() {
        return data;
    }
}
