package dev.chartermcp.spi.contract;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A page that a client with MCP Apps shows for the results of some tools. It is the same for every caller.
 *
 * @param uri the {@code ui://} address of its resource
 * @param ui what the page asks of its host: the resource's {@code _meta.ui}
 * @param html one document, with its scripts and styles inside
 */
public record View(
        String name, String title, String description, List<String> tools, String uri, JsonNode ui, String html) {
    /** An entry of {@code tools/list}, or if one of {@code views} is that tool's, a copy which names it. */
    public static JsonNode linked(JsonNode entry, List<View> views) {
        for (View view : views) {
            if (view.tools().contains(entry.path("name").asString())) {
                ObjectNode linked = entry.asObject().deepCopy();
                linked.withObjectProperty("_meta").putObject("ui").put("resourceUri", view.uri());
                return linked;
            }
        }
        return entry;
    }
}
