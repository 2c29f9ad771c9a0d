package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import tools.jackson.databind.node.ObjectNode;

/** Builds what clients send. JSON may be written with single quotes. */
public final class Messages {
    public static final String MODERN = "2026-07-28";

    private Messages() {}

    public static ObjectNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"')).asObject();
    }

    public static ObjectNode request(int id, String method, String params) {
        return Json.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put("method", method)
                .set("params", json(params));
    }

    public static ObjectNode call(int id, String tool, String arguments) {
        return request(id, "tools/call", "{'name': '%s', 'arguments': %s}".formatted(tool, arguments));
    }

    public static ObjectNode modern(ObjectNode request) {
        return modern(request, "{}");
    }

    public static ObjectNode modern(ObjectNode request, String capabilities) {
        request.withObject("/params/_meta")
                .put(MetaKeys.PROTOCOL_VERSION, MODERN)
                .set(MetaKeys.CLIENT_CAPABILITIES, json(capabilities));
        return request;
    }

    public static ObjectNode withProgress(ObjectNode request) {
        request.withObject("/params/_meta").put("progressToken", "p");
        return request;
    }
}
