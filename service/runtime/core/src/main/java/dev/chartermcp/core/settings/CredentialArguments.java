package dev.chartermcp.core.settings;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A description may declare the header of its key as an ordinary parameter. Once the operator names that header, the server
 * fills it, so it is no longer asked of callers. One who still sends it is not refused.
 */
final class CredentialArguments {
    private CredentialArguments() {}

    static List<Tool> leftOutOf(List<Tool> tools, @Nullable RemoteBackend remote) {
        String header = remote == null ? null : remote.authHeader();
        return header == null
                ? tools
                : tools.stream().map(tool -> without(header, tool)).toList();
    }

    private static Tool without(String header, Tool tool) {
        Binding binding = tool.binding();
        if (binding == null) {
            return tool;
        }
        List<String> filled = binding.arguments().stream()
                .filter(route ->
                        route.place() == Binding.Place.HEADER && route.name().equalsIgnoreCase(header))
                .map(Binding.Route::source)
                .toList();
        if (filled.isEmpty()) {
            return tool;
        }
        Map<String, JsonNode> listings = new LinkedHashMap<>();
        tool.listings().forEach((mode, listing) -> {
            ObjectNode input = notRequiring(filled, listing.get("inputSchema"));
            input.set("properties", copyOf(input.get("properties")).remove(filled));
            listings.put(mode, copyOf(listing).set("inputSchema", input));
        });
        return new Tool(
                tool.name(),
                tool.toolset(),
                tool.scope(),
                tool.readOnly(),
                tool.destructive(),
                tool.needsTenant(),
                tool.requires(),
                tool.ai(),
                tool.aliases(),
                notRequiring(filled, tool.inputSchema()),
                tool.outputSchema(),
                listings,
                tool.examples().stream()
                        .map(example -> new Tool.Example(
                                example.description(),
                                copyOf(example.arguments()).remove(filled)))
                        .toList(),
                binding);
    }

    private static ObjectNode notRequiring(List<String> names, JsonNode schema) {
        ArrayNode required = Json.array();
        schema.path("required")
                .valueStream()
                .filter(name -> !names.contains(name.asString()))
                .forEach(required::add);
        return required.isEmpty()
                ? copyOf(schema).without("required")
                : copyOf(schema).set("required", required);
    }

    /** Schemas share their parts, so only the level that changes is copied. */
    private static ObjectNode copyOf(JsonNode object) {
        return Json.object().setAll(object.asObject());
    }
}
