package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A tool's failure, for a model to read. It stays a value until a transport writes it.
 *
 * @param absence whether it says that what was asked for does not exist for this caller, which an outage never does
 */
public record ToolError(
        String code, String message, String hint, @Nullable JsonNode details, String requestId, boolean absence)
        implements ToolResult {
    /** With the rest of an error, these stay under the 40,000 characters that clients take, however much is escaped. */
    private static final int MAX_MESSAGE_LENGTH = 24_000;

    private static final int MAX_DETAILS_LENGTH = 10_000;
    private static final int MAX_HINT_LENGTH = 2_000;

    /** {@code {code, error, hint, details?, requestId}}, in which a part that was too long says so. */
    public ObjectNode toJson() {
        ObjectNode body = Json.object()
                .put("code", JsonRpcException.excerpt(code))
                .put("error", shortened(message, MAX_MESSAGE_LENGTH))
                .put("hint", shortened(hint, MAX_HINT_LENGTH));
        if (details != null) {
            String text = details.toString();
            body.set(
                    "details",
                    text.length() <= MAX_DETAILS_LENGTH
                            ? details
                            : Json.object().put("shortened", shortened(text, MAX_DETAILS_LENGTH)));
        }
        return body.put("requestId", requestId);
    }

    /** The same for a method that can fail only with a JSON-RPC error. */
    public JsonRpcException toJsonRpc() {
        ObjectNode body = toJson();
        return new JsonRpcException(
                200, JsonRpcException.INTERNAL_ERROR, body.path("error").stringValue(), Map.of(), body);
    }

    /** {@code most} is the length as JSON. */
    private static String shortened(String text, int most) {
        int kept = Math.min(text.length(), most);
        while (StringNode.valueOf(text.substring(0, kept)).toString().length() > most) {
            kept = kept * 3 / 4;
        }
        if (kept == text.length()) {
            return text;
        }
        kept -= Character.isLowSurrogate(text.charAt(kept)) ? 1 : 0;
        return text.substring(0, kept) + "… (" + (text.length() - kept) + " more characters were left out)";
    }
}
