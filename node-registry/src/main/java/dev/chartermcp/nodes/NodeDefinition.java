package dev.chartermcp.nodes;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.nodes.graph.Node;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A node type as one platform mode offers it.
 *
 * @param outputsFrom a config array whose items each add an output port, named by their {@code name}
 * @param configSchema without the fields of other modes, and without Charter's own keywords
 */
public record NodeDefinition(
        String type,
        String category,
        String title,
        String description,
        List<Port> inputs,
        List<Port> outputs,
        @Nullable String outputsFrom,
        ObjectNode configSchema,
        ObjectNode example) {

    /** The value of each config field that has a default. */
    public ObjectNode defaults() {
        ObjectNode defaults = Json.object();
        configSchema.path("properties").forEachEntry((name, field) -> {
            if (field.has("default")) {
                defaults.set(name, field.get("default").deepCopy());
            }
        });
        return defaults;
    }

    public boolean hasField(String name) {
        return configSchema.path("properties").has(name);
    }

    /** The outputs of one node of this type, with those that its config adds. */
    public List<Port> outputsOf(Node node) {
        if (outputsFrom == null) {
            return outputs;
        }
        Stream<Port> added = node.config()
                .path(outputsFrom)
                .valueStream()
                .map(item -> new Port(item.path("name").asString(""), Port.ANY, "", false, false));
        return Stream.concat(added, outputs.stream()).toList();
    }

    /** What a node runs with: its known fields in their proper types, over the workflow's and the type's defaults. */
    public ObjectNode effectiveConfig(Node node, @Nullable String defaultCollectionId) {
        ObjectNode given = node.config();
        given.removeIf(JsonNode::isNull);
        Coercion.apply(configSchema, given);
        return defaults()
                .put("collectionId", defaultCollectionId)
                .removeIf(JsonNode::isNull)
                .setAll(given)
                .retain(configSchema.path("properties").propertyNames());
    }
}
