package dev.chartermcp.common.schema;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeType;

/**
 * Tells quickly that a value conforms to a schema which says no more than types and required properties, as that of a
 * result does. Wherever it cannot be sure it says no, and the validator decides.
 */
final class ShapeCheck {
    private static final Set<String> UNDERSTOOD = Set.of(
            "type",
            "properties",
            "required",
            "additionalProperties",
            "items",
            "title",
            "description",
            "default",
            "examples",
            "deprecated");

    private final boolean understood;
    private final Set<JsonNodeType> types = EnumSet.noneOf(JsonNodeType.class);
    private final boolean wholeNumbersOnly;
    private final List<String> required;
    private final Map<String, ShapeCheck> properties = new HashMap<>();
    private final @Nullable ShapeCheck otherProperties;
    private final @Nullable ShapeCheck items;

    ShapeCheck(JsonNode schema) {
        understood = schema.booleanValue(false)
                || (schema.isObject()
                        && schema.propertyNames().stream()
                                .allMatch(key -> UNDERSTOOD.contains(key) || key.startsWith("x-")));
        for (JsonNodeType type : JsonNodeType.values()) {
            if (!schema.has("type") || Schemas.allows(schema, type.name().toLowerCase(Locale.ROOT))) {
                types.add(type);
            }
        }
        wholeNumbersOnly = Schemas.allows(schema, "integer") && types.add(JsonNodeType.NUMBER);
        required = schema.path("required").valueStream().map(JsonNode::asString).toList();
        schema.path("properties").forEachEntry((name, property) -> properties.put(name, new ShapeCheck(property)));
        otherProperties =
                schema.optional("additionalProperties").map(ShapeCheck::new).orElse(null);
        items = schema.optional("items").map(ShapeCheck::new).orElse(null);
    }

    boolean surelyAccepts(JsonNode value) {
        JsonNodeType type = value.getNodeType();
        if (!understood || !types.contains(type)) {
            return false;
        }
        return switch (type) {
            case OBJECT -> acceptsProperties(value);
            case ARRAY -> acceptsItems(value);
            case NUMBER -> !wholeNumbersOnly || value.isIntegralNumber();
            default -> true;
        };
    }

    private boolean acceptsProperties(JsonNode object) {
        for (String name : required) {
            if (!object.has(name)) {
                return false;
            }
        }
        for (Map.Entry<String, JsonNode> property : object.properties()) {
            ShapeCheck check = properties.getOrDefault(property.getKey(), otherProperties);
            if (check != null && !check.surelyAccepts(property.getValue())) {
                return false;
            }
        }
        return true;
    }

    private boolean acceptsItems(JsonNode array) {
        for (int i = 0; items != null && i < array.size(); i++) {
            if (!items.surelyAccepts(array.get(i))) {
                return false;
            }
        }
        return true;
    }
}
