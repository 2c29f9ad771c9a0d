package dev.chartermcp.core.results;

import static dev.chartermcp.mcp.ToolResult.textBlock;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Cuts MCP content blocks, held under {@link #CONTENT}. The bytes of an image, a sound or a blob are neither counted
 * nor cut: a model does not read them as text, and half of one is of no use.
 */
final class BlockCutter {
    static final String CONTENT = "content";

    private static final List<String> BINARY_TYPES = List.of("image", "audio");

    private final Consumer<Page> pages;
    private ArrayNode blocks = Json.array();
    private int room = Size.PAGE;

    private BlockCutter(Consumer<Page> pages) {
        this.pages = pages;
    }

    static boolean areBlocks(JsonNode result) {
        return result.isArray()
                && !result.isEmpty()
                && result.valueStream().allMatch(block -> block.path("type").isString());
    }

    static boolean fit(JsonNode blocks) {
        return blocks.valueStream().mapToLong(BlockCutter::size).sum() < Size.CAP;
    }

    static void cut(ObjectNode result, Consumer<Page> pages) {
        var cutter = new BlockCutter(pages);
        result.path(CONTENT).forEach(block -> cutter.place(block.asObject()));
        pages.accept(new Page(Json.object().set(CONTENT, cutter.blocks), null));
    }

    private void place(ObjectNode block) {
        int size = size(block);
        if (size > room && !blocks.isEmpty()) {
            turn("");
        }
        if (size <= room) {
            blocks.add(block);
            room -= size;
            return;
        }
        String at = block.has("resource") ? "/resource/text" : "/text";
        int overhead = size(withText(block, ""));
        if (!block.at(at).isString() || overhead > Size.PAGE / 2) {
            place(textBlock(block.toString()));
            return;
        }
        String text = block.at(at).stringValue();
        for (int from = 0; from < text.length(); ) {
            if (from > 0) {
                turn("/0" + at);
            }
            String piece = Size.piece(text, from, room - overhead);
            blocks.add(withText(block, piece));
            room -= overhead + Size.of(piece, Size.PAGE);
            from += piece.length();
        }
    }

    private void turn(String at) {
        pages.accept(new Page(Json.object().set(CONTENT, blocks), Page.End.at(at)));
        blocks = Json.array();
        room = Size.PAGE;
    }

    private static ObjectNode withText(ObjectNode block, String text) {
        ObjectNode copy = Json.object().setAll(block);
        return block.get("resource") instanceof ObjectNode resource
                ? copy.set("resource", Json.object().setAll(resource).put("text", text))
                : copy.put("text", text);
    }

    private static int size(JsonNode block) {
        ObjectNode counted = Json.object().setAll(block.asObject());
        if (BINARY_TYPES.contains(block.path("type").stringValue())) {
            counted.remove("data");
        } else if (block.get("resource") instanceof ObjectNode resource) {
            counted.set("resource", Json.object().setAll(resource).without("blob"));
        }
        return Size.of(counted, Size.CAP) + 1;
    }
}
