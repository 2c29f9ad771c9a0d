package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A JSON-RPC request or notification whose envelope has been checked.
 *
 * @param id the missing node in a notification
 */
public record Request(JsonNode id, String method, ObjectNode params) {
    /** An id or a progress token comes back in every message about its request. */
    private static final int MAX_ID_LENGTH = 1_024;

    private static final Set<String> LISTS =
            Set.of("tools/list", "prompts/list", "resources/list", "resources/templates/list");

    /** Checks the envelope, or throws a {@link JsonRpcException}. */
    public static Request of(JsonNode message) {
        if (!message.isObject()) {
            throw JsonRpcException.invalidRequest("A JSON-RPC request must be an object.");
        }
        if (!message.path("jsonrpc").stringValue("").equals("2.0")) {
            throw JsonRpcException.invalidRequest("jsonrpc must be \"2.0\".");
        }
        if (!message.path("method").isString()) {
            throw JsonRpcException.invalidRequest("method must be a string.");
        }
        if (message.has("id") && idOf(message).isNull()) {
            throw JsonRpcException.invalidRequest(
                    "id must be a number, or a string of at most %d characters; leave it out in a notification."
                            .formatted(MAX_ID_LENGTH));
        }
        JsonNode params = message.path("params");
        if (!params.isObject() && message.hasNonNull("params")) {
            throw JsonRpcException.invalidRequest("params must be an object.");
        }
        return new Request(
                message.path("id"),
                message.path("method").stringValue(),
                params instanceof ObjectNode given ? given : Json.object());
    }

    /** The id that an answer to {@code message} carries: JSON null if it has no usable one. */
    public static JsonNode idOf(JsonNode message) {
        JsonNode id = message.path("id");
        return isIdentifier(id) ? id : NullNode.getInstance();
    }

    public static boolean asksForProgress(JsonNode message) {
        return isIdentifier(message.path("params").path("_meta").path(MetaKeys.PROGRESS_TOKEN));
    }

    private static boolean isIdentifier(JsonNode value) {
        return value.isNumber() || (value.isString() && value.stringValue().length() <= MAX_ID_LENGTH);
    }

    public JsonNode meta() {
        return params.path("_meta");
    }

    /** The token under which the client wants to hear of progress, if it does. */
    Optional<JsonNode> progressToken() {
        return Optional.of(meta().path(MetaKeys.PROGRESS_TOKEN)).filter(Request::isIdentifier);
    }

    /** Every list is one page, so no cursor is one of ours. Some clients ask for the first page with an empty one. */
    void refuseCursor() {
        if (params.hasNonNull("cursor")
                && LISTS.contains(method)
                && !"".equals(params.path("cursor").stringValue(null))) {
            throw JsonRpcException.invalidParams("Invalid cursor. This list is one page, so send none.");
        }
    }

    /** A parameter that must be a string. */
    String text(String name) {
        JsonNode value = params.path(name);
        if (!value.isString()) {
            throw JsonRpcException.invalidParams("params." + name + " must be a string.");
        }
        return value.stringValue();
    }

    /** A parameter that must be an object, and is empty if absent. */
    ObjectNode object(String name) {
        if (params.get(name) instanceof ObjectNode value) {
            return value;
        }
        if (params.hasNonNull(name)) {
            throw JsonRpcException.invalidParams("params." + name + " must be an object.");
        }
        return Json.object();
    }
}
