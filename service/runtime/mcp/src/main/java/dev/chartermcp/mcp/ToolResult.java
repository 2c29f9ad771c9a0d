package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a tool answers. The transport adds {@code _meta.tool} and {@code _meta.timestamp}. */
public sealed interface ToolResult permits ToolResult.Structured, ToolResult.Content, ToolResult.Deferred, ToolError {
    /** A content block of text. */
    static ObjectNode textBlock(String text) {
        return Json.object().put("type", "text").put("text", text);
    }

    static ToolResult structured(JsonNode object) {
        return new Structured(JsonText.of(object));
    }

    /**
     * Sent both as text and as {@code structuredContent}.
     *
     * @param json an object as {@link JsonText} writes it, which is sent as it is
     */
    record Structured(String json) implements ToolResult {}

    /** MCP content blocks, for a tool without an output schema. */
    record Content(List<JsonNode> blocks) implements ToolResult {}

    /** The work goes on, and the client polls for its result. */
    record Deferred(Task task) implements ToolResult {}
}
