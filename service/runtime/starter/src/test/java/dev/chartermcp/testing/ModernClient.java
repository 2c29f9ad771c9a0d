package dev.chartermcp.testing;

import dev.chartermcp.common.Json;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends requests of 2026-07-28. JSON may be written with single quotes. */
public record ModernClient(TestClient http, String capabilities) {
    public ModernClient(TestServer server, String key, String capabilities) {
        this(server.client().as(key), capabilities);
    }

    public static ObjectNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"')).asObject();
    }

    public JsonNode send(String method, String params) {
        return send(method, json(params));
    }

    public JsonNode send(String method, ObjectNode params) {
        String name = Stream.of("name", "uri", "taskId")
                .filter(params::has)
                .findFirst()
                .map(key -> params.get(key).asString())
                .orElse("");
        params.putObject("_meta")
                .put(MetaKeys.PROTOCOL_VERSION, "2026-07-28")
                .set(MetaKeys.CLIENT_CAPABILITIES, json(capabilities));
        return http.with("MCP-Protocol-Version", "2026-07-28")
                .with("Mcp-Method", method)
                .with("Mcp-Name", name)
                .post(TestClient.request(method, params.toString()))
                .json();
    }
}
