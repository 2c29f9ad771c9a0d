package dev.chartermcp.core.request;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.spi.Scope;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** A request is turned away. All of it is shown to the client. */
public final class RequestRefusedException extends RuntimeException {
    private static final String RETRY_AFTER = "Retry-After";

    private final int status;
    private final String code;
    private final transient Map<String, String> headers;

    public RequestRefusedException(int status, String code, String message) {
        this(status, code, message, Map.of());
    }

    private RequestRefusedException(int status, String code, String message, Map<String, String> headers) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.headers = headers;
    }

    public static RequestRefusedException invalidKey() {
        return new RequestRefusedException(
                401, "INVALID_API_KEY", "The key or token is not valid here, or has expired.");
    }

    public static RequestRefusedException lacks(Scope scope) {
        return new RequestRefusedException(
                403, "INSUFFICIENT_SCOPE", "This credential has no " + scope.wireName() + " permission.");
    }

    /** An outage, which must never read as a bad credential. */
    public static RequestRefusedException unavailable(String message) {
        return new RequestRefusedException(503, "SERVICE_UNAVAILABLE", message).withHeader(RETRY_AFTER, "5");
    }

    /** The server has no room just now, and did nothing. */
    public static RequestRefusedException busy(String code, String message) {
        return new RequestRefusedException(503, code, message).withHeader(RETRY_AFTER, "2");
    }

    public static RequestRefusedException rateLimited(String limit, Duration wait) {
        long seconds = wait.minusNanos(1).toSeconds() + 1;
        return new RequestRefusedException(429, "RATE_LIMITED", limit + " Try again in " + seconds + " s.")
                .withHeader(RETRY_AFTER, String.valueOf(seconds));
    }

    public static boolean is(Throwable failure, int status) {
        return failure instanceof RequestRefusedException refusal && refusal.status == status;
    }

    public RequestRefusedException withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new RequestRefusedException(status, code, message(), Map.copyOf(more));
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String message() {
        return requireNonNull(getMessage());
    }

    public Map<String, String> headers() {
        return headers;
    }

    /** The same as a JSON-RPC error, for a request whose id is known. MCP reserves the negative codes, so ours is the status. */
    public JsonRpcException toJsonRpc(Trace trace) {
        ObjectNode data = Json.object().put("code", code).put("requestId", trace.requestId());
        String retryAfter = headers.get(RETRY_AFTER);
        if (retryAfter != null) {
            data.put("retryAfter", Long.parseLong(retryAfter));
        }
        return new JsonRpcException(status, status, message(), headers, data);
    }

    /** The body of the HTTP response. */
    public ObjectNode toJson(Trace trace) {
        return Json.object().put("error", message()).put("code", code).put("requestId", trace.requestId());
    }
}
