package dev.chartermcp.common.schema;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeType;

/**
 * Tells quickly that a value conforms to a schema of the common keywords. Wherever it cannot be sure it says no, and the
 * validator decides. What lies within is prepared when a value first reaches it.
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
            "example",
            "deprecated",
            "readOnly",
            "writeOnly",
            "format",
            "contentMediaType",
            "contentEncoding",
            "$schema",
            "$comment");

    private final JsonNode schema;
    private final boolean understood;
    private final Set<JsonNodeType> types = EnumSet.noneOf(JsonNodeType.class);
    private final boolean wholeNumbersOnly;
    private final List<Predicate<JsonNode>> limits = new ArrayList<>(0);

    /** Threads may each prepare it, and its final fields make any of theirs safe to read. */
    private @Nullable Within within;

    private record Within(
            List<String> required,
            Map<String, ShapeCheck> properties,
            @Nullable ShapeCheck otherProperties,
            @Nullable ShapeCheck items) {}

    ShapeCheck(JsonNode schema) {
        this.schema = schema;
        boolean known = schema.booleanValue(false) || schema.isObject();
        for (String keyword : schema.propertyNames()) {
            if (!UNDERSTOOD.contains(keyword) && !keyword.startsWith("x-")) {
                Predicate<JsonNode> limit = Limits.of(keyword, schema);
                known &= limit != null && limits.add(limit);
            }
        }
        understood = known;
        if (schema.has("type")) {
            JsonNode type = schema.path("type");
            (type.isArray() ? type : List.of(type)).forEach(this::allow);
        } else {
            types.addAll(EnumSet.allOf(JsonNodeType.class));
        }
        wholeNumbersOnly = Schemas.allows(schema, "integer") && types.add(JsonNodeType.NUMBER);
    }

    private void allow(JsonNode type) {
        switch (type.stringValue("")) {
            case "object" -> types.add(JsonNodeType.OBJECT);
            case "array" -> types.add(JsonNodeType.ARRAY);
            case "string" -> types.add(JsonNodeType.STRING);
            case "number" -> types.add(JsonNodeType.NUMBER);
            case "boolean" -> types.add(JsonNodeType.BOOLEAN);
            case "null" -> types.add(JsonNodeType.NULL);
            default -> {}
        }
    }

    boolean surelyAccepts(JsonNode value) {
        JsonNodeType type = value.getNodeType();
        if (!understood || !types.contains(type)) {
            return false;
        }
        for (int i = 0; i < limits.size(); i++) {
            if (!limits.get(i).test(value)) {
                return false;
            }
        }
        return switch (type) {
            case OBJECT -> acceptsProperties(value, within());
            case ARRAY -> acceptsItems(value, within().items());
            case NUMBER -> !wholeNumbersOnly || value.isIntegralNumber();
            default -> true;
        };
    }

    private Within within() {
        Within prepared = within;
        if (prepared == null) {
            Map<String, ShapeCheck> properties = new HashMap<>();
            schema.path("properties").forEachEntry((name, property) -> properties.put(name, new ShapeCheck(property)));
            prepared = new Within(
                    schema.path("required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList(),
                    properties,
                    schema.optional("additionalProperties").map(ShapeCheck::new).orElse(null),
                    schema.optional("items").map(ShapeCheck::new).orElse(null));
            within = prepared;
        }
        return prepared;
    }

    private static boolean acceptsProperties(JsonNode object, Within within) {
        for (String name : within.required()) {
            if (!object.has(name)) {
                return false;
            }
        }
        for (Map.Entry<String, JsonNode> property : object.properties()) {
            ShapeCheck check = within.properties().getOrDefault(property.getKey(), within.otherProperties());
            if (check != null && !check.surelyAccepts(property.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static boolean acceptsItems(JsonNode array, @Nullable ShapeCheck items) {
        for (int i = 0; items != null && i < array.size(); i++) {
            if (!items.surelyAccepts(array.get(i))) {
                return false;
            }
        }
        return true;
    }
}
