package dev.chartermcp.core.results;

import static dev.chartermcp.mcp.ToolResult.textBlock;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.mcp.ToolResult;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The forms that a result takes. Each is cut as an object, and a page is kept as the JSON of one. */
enum Format {
    /** Of a tool with an output schema. */
    STRUCTURED,

    /** A backend's reply where there is no schema: one block of text, which is JSON on every page. */
    JSON_TEXT,

    /** A handler's own content blocks. The notice is one more. */
    BLOCKS;

    static Format of(JsonNode result, boolean hasSchema) {
        return hasSchema ? STRUCTURED : BlockCutter.areBlocks(result) ? BLOCKS : JSON_TEXT;
    }

    /** The result as it is, if it fits. A bound tool's JSON is structured content too, though nothing described it. */
    @Nullable
    ToolResult whole(JsonNode result, boolean isBound) {
        if (this == BLOCKS) {
            return BlockCutter.fit(result)
                    ? new ToolResult.Content(result.valueStream().toList())
                    : null;
        }
        ToolResult.Structured whole = Size.whole(result);
        return whole == null || this == STRUCTURED || isBound
                ? whole
                : new ToolResult.Content(List.of(textBlock(whole.json())));
    }

    ObjectNode asObject(JsonNode result) {
        return result instanceof ObjectNode object
                ? object
                : Json.object().set(this == BLOCKS ? BlockCutter.CONTENT : "result", result);
    }

    /** {@code notice} is an object with that one property, or with none on the last page. */
    String write(ObjectNode body, ObjectNode notice) {
        if (this == STRUCTURED) {
            return JsonText.of(Json.object().setAll(body).setAll(notice));
        }
        ArrayNode blocks = Json.array();
        if (this == JSON_TEXT) {
            blocks.add(textBlock(STRUCTURED.write(body, notice)));
        } else {
            body.path(BlockCutter.CONTENT).forEach(blocks::add);
            if (!notice.isEmpty()) {
                blocks.add(textBlock(JsonText.of(notice)));
            }
        }
        return JsonText.of(Json.object().set(BlockCutter.CONTENT, blocks));
    }

    static ToolResult read(String page, boolean hasSchema) {
        return hasSchema
                ? new ToolResult.Structured(page)
                : new ToolResult.Content(Json.MAPPER
                        .readTree(page)
                        .path(BlockCutter.CONTENT)
                        .valueStream()
                        .toList());
    }
}
