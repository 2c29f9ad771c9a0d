package dev.chartermcp.core.call;

import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Removes properties from values of one schema, at any depth. The schema is read once. */
final class Pruner {
    /** What is removed of a property. */
    enum Rule {
        NOTHING,
        NULLS,
        ALL
    }

    private final Rule rule;
    private final Map<String, Pruner> properties = new HashMap<>();
    private final @Nullable Pruner otherProperties;
    private final @Nullable Pruner items;

    /** {@code rules} is asked about the schema of each property. */
    Pruner(JsonNode schema, Function<JsonNode, Rule> rules) {
        rule = rules.apply(schema);
        schema.path("properties").forEachEntry((name, property) -> properties.put(name, new Pruner(property, rules)));
        otherProperties =
                schema.get("additionalProperties") instanceof ObjectNode others ? new Pruner(others, rules) : null;
        items = schema.get("items") instanceof ObjectNode item ? new Pruner(item, rules) : null;
    }

    static Pruner removing(JsonNode schema, Predicate<JsonNode> unwanted) {
        return new Pruner(schema, property -> unwanted.test(property) ? Rule.ALL : Rule.NOTHING);
    }

    static boolean isSecret(JsonNode schema) {
        return schema.path(Marks.SECRET).booleanValue(false);
    }

    static boolean hiddenIn(String mode, JsonNode schema) {
        JsonNode modes = schema.get(Marks.MODES);
        return modes != null && !Schemas.holds(modes, mode);
    }

    void prune(JsonNode value) {
        prune(value, (name, removed) -> {});
    }

    void prune(JsonNode value, BiConsumer<String, JsonNode> onRemoved) {
        if (value instanceof ObjectNode object) {
            for (var entries = object.properties().iterator(); entries.hasNext(); ) {
                Map.Entry<String, JsonNode> entry = entries.next();
                Pruner property = properties.getOrDefault(entry.getKey(), otherProperties);
                if (property != null && property.removes(entry.getValue())) {
                    onRemoved.accept(entry.getKey(), entry.getValue());
                    entries.remove();
                } else if (property != null) {
                    property.prune(entry.getValue(), onRemoved);
                }
            }
        } else if (items != null && value instanceof ArrayNode array) {
            array.forEach(item -> items.prune(item, onRemoved));
        }
    }

    private boolean removes(JsonNode value) {
        return rule == Rule.ALL || (rule == Rule.NULLS && value.isNull());
    }
}
