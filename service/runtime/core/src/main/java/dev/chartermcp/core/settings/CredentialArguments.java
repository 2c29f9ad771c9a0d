package dev.chartermcp.core.settings;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A description may declare the header of its key as an ordinary parameter. Once the operator names that header, the server
 * fills it, so it is no longer asked of callers. One who still sends it is not refused. The same goes for the header that
 * names the user and its namesakes, except that those are no arguments at all.
 */
final class CredentialArguments {
    private static final Set<Binding.Place> BESIDE_THE_PATH =
            Set.of(Binding.Place.HEADER, Binding.Place.QUERY, Binding.Place.COOKIE);

    private CredentialArguments() {}

    static List<Tool> leftOutOf(List<Tool> tools, @Nullable RemoteBackend remote) {
        String header = remote == null ? null : remote.authHeader();
        Stream<Tool> left = tools.stream();
        if (header != null) {
            left = left.map(tool -> without(
                    route -> route.place() == Binding.Place.HEADER
                            && route.name().equalsIgnoreCase(header),
                    tool,
                    /* stillAccepted= */ true));
        }
        if (remote != null && remote.actAs() instanceof ActAs.Header user) {
            left = left.map(tool -> without(
                    route -> BESIDE_THE_PATH.contains(route.place())
                            && user.mode().isHeader(route.name()),
                    tool,
                    /* stillAccepted= */ false));
        }
        return left.toList();
    }

    private static Tool without(Predicate<Binding.Route> isFilled, Tool tool, boolean stillAccepted) {
        Binding binding = tool.binding();
        if (binding == null) {
            return tool;
        }
        List<String> filled = binding.arguments().stream()
                .filter(isFilled)
                .map(Binding.Route::source)
                .toList();
        if (filled.isEmpty()) {
            return tool;
        }
        Map<String, JsonNode> listings = new LinkedHashMap<>();
        tool.listings()
                .forEach((mode, listing) -> listings.put(
                        mode, copyOf(listing).set("inputSchema", lacking(filled, listing.get("inputSchema")))));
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
                stillAccepted ? notRequiring(filled, tool.inputSchema()) : lacking(filled, tool.inputSchema()),
                tool.outputSchema(),
                listings,
                tool.examples().stream()
                        .map(example -> new Tool.Example(
                                example.description(),
                                copyOf(example.arguments()).remove(filled)))
                        .toList(),
                binding);
    }

    private static ObjectNode lacking(List<String> names, JsonNode schema) {
        return notRequiring(names, schema)
                .set("properties", copyOf(schema.get("properties")).remove(names));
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
