package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What a tool answers. The transport adds {@code _meta.tool} and {@code _meta.timestamp}. */
public sealed interface ToolResult permits ToolResult.Structured, ToolResult.Content, ToolResult.Deferred, ToolError {
    static ToolResult structured(JsonNode object) {
        return new Structured(Json.MAPPER.writeValueAsString(object));
    }

    /**
     * Sent both as text and as {@code structuredContent}.
     *
     * @param json a JSON object serialised on one line, which is written out as it is
     */
    record Structured(String json) implements ToolResult {
        private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

        public Structured {
            json = escapeLoneSurrogates(json);
        }

        /** Text cut in the middle of an emoji is valid JSON, but UTF-8 can carry it only as an escape. */
        private static String escapeLoneSurrogates(String json) {
            for (int i = 0; i < json.length(); i++) {
                if (Character.isSurrogate(json.charAt(i))) {
                    return LONE_SURROGATE
                            .matcher(json)
                            .replaceAll(half ->
                                    "\\\\u%04x".formatted((int) half.group().charAt(0)));
                }
            }
            return json;
        }
    }

    /** MCP content blocks, for a tool without an output schema. */
    record Content(List<JsonNode> blocks) implements ToolResult {}

    /** The work goes on, and the client polls for its result. */
    record Deferred(Task task) implements ToolResult {}
}
