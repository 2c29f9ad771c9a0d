package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a tool answers. The transport adds {@code _meta.tool} and {@code _meta.timestamp}. */
public sealed interface ToolResult {
    static ToolResult structured(JsonNode object) {
        return new Structured(Json.MAPPER.writeValueAsString(object));
    }

    /**
     * Sent both as text and as {@code structuredContent}.
     *
     * @param json a serialised JSON object, which is written out as it is
     */
    record Structured(String json) implements ToolResult {}

    /** MCP content blocks, for a tool without an output schema. */
    record Content(List<JsonNode> blocks) implements ToolResult {}

    /** Sent as text with {@code isError}, for the model to read. */
    record Failure(String text) implements ToolResult {}
}
