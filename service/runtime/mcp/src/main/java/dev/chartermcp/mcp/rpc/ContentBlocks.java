package dev.chartermcp.mcp.rpc;

import static dev.chartermcp.mcp.ToolResult.textBlock;

import dev.chartermcp.mcp.Revision;
import tools.jackson.databind.JsonNode;

/** Content blocks as each revision can take them. */
final class ContentBlocks {
    private ContentBlocks() {}

    /** A client refuses a whole result for one block of a type it has never heard of, so such a block becomes text. */
    static JsonNode knownTo(Revision revision, JsonNode block) {
        return switch (block.path("type").stringValue("")) {
            case "audio" ->
                revision.atLeast(Revision.V2025_03_26)
                        ? block
                        : textBlock("Audio was left out, as MCP " + revision.date() + " cannot carry it.");
            case "resource_link" ->
                revision.atLeast(Revision.V2025_06_18)
                        ? block
                        : textBlock(block.path("uri").stringValue(""));
            default -> block;
        };
    }
}
