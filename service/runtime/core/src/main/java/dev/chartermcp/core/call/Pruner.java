package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
        /** A null becomes an empty list. */
        NULL_FOR_A_LIST,
        ALL
    }

    private final Rule rule;
    private final Map<String, Pruner> properties = new HashMap<>();
    private final @Nullable Pruner otherProperties;
    private final @Nullable Pruner items;

    /** {@code rules} is asked about the schema of each property. */
    Pruner(JsonNode schema, Function<JsonNode, Rule> rules) {
        this(schema, rules, new IdentityHashMap<>());
    }

    /** Schemas share their parts, so each is {@code known} after its first use. */
    private Pruner(JsonNode schema, Function<JsonNode, Rule> rules, IdentityHashMap<JsonNode, Pruner> known) {
        rule = rules.apply(schema);
        Function<JsonNode, Pruner> of =
                part -> known.containsKey(part) ? known.get(part) : new Pruner(part, rules, known);
        schema.path("properties").forEachEntry((name, property) -> properties.put(name, of.apply(property)));
        otherProperties = schema.get("additionalProperties") instanceof ObjectNode others ? of.apply(others) : null;
        items = schema.get("items") instanceof ObjectNode item ? of.apply(item) : null;
        known.put(schema, this);
    }

    static Pruner removing(JsonNode schema, Predicate<JsonNode> unwanted) {
        return new Pruner(schema, property -> unwanted.test(property) ? Rule.ALL : Rule.NOTHING);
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
                } else if (property != null
                        && property.rule == Rule.NULL_FOR_A_LIST
                        && entry.getValue().isNull()) {
                    entry.setValue(Json.array());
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
