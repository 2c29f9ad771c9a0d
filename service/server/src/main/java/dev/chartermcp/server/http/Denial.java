package dev.chartermcp.server.http;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.Scope;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** A request is turned away. All of it is shown to the client. */
public final class Denial extends RuntimeException {
    private static final String RETRY_AFTER = "Retry-After";

    private final int status;
    private final String code;
    private final transient Map<String, String> headers;

    public Denial(int status, String code, String message) {
        this(status, code, message, Map.of());
    }

    private Denial(int status, String code, String message, Map<String, String> headers) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
        this.headers = headers;
    }

    public static Denial invalidKey() {
        return new Denial(401, "INVALID_API_KEY", "The key or token is not valid here, or has expired.");
    }

    public static Denial lacks(Scope scope) {
        return new Denial(403, "INSUFFICIENT_SCOPE", "This credential has no " + scope.wireName() + " permission.");
    }

    /** An outage, which must never read as a bad credential. */
    public static Denial unavailable(String message) {
        return new Denial(503, "SERVICE_UNAVAILABLE", message).withHeader(RETRY_AFTER, "5");
    }

    /** The server has no room just now, and did nothing. */
    public static Denial busy(String code, String message) {
        return new Denial(503, code, message).withHeader(RETRY_AFTER, "2");
    }

    public static Denial rateLimited(String limit, Duration wait) {
        long seconds = wait.minusNanos(1).toSeconds() + 1;
        return new Denial(429, "RATE_LIMITED", limit + " Try again in " + seconds + " s.")
                .withHeader(RETRY_AFTER, String.valueOf(seconds));
    }

    public static boolean is(Throwable failure, int status) {
        return failure instanceof Denial denial && denial.status == status;
    }

    public Denial withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Denial(status, code, message(), Map.copyOf(more));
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
    public Refusal toRefusal(Trace trace) {
        ObjectNode data = Json.object().put("code", code).put("requestId", trace.requestId());
        String retryAfter = headers.get(RETRY_AFTER);
        if (retryAfter != null) {
            data.put("retryAfter", Long.parseLong(retryAfter));
        }
        return new Refusal(status, status, message(), headers, data);
    }

    ObjectNode toJson(Trace trace) {
        return Json.object().put("error", message()).put("code", code).put("requestId", trace.requestId());
    }
}
