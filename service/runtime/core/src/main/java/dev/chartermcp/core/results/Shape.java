package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * What an output schema asks of one place in a result. Such a schema has only types and required properties, so a part
 * of a value conforms if it keeps the types, and whatever any alternative requires.
 *
 * @param schemas every schema that may apply here
 * @param declared the one reached through {@code properties} alone, which is where a list can be marked as pageable
 */
record Shape(List<JsonNode> schemas, JsonNode declared) {
    private static final int SHORT_STRING = 300;

    /** How much of a value its outline has. */
    enum Detail {
        ALL_BUT_LISTS,
        SHORT_VALUES,
        TYPES
    }

    static Shape of(JsonNode schema) {
        return new Shape(alternatives(schema).toList(), schema);
    }

    Shape property(String name) {
        return new Shape(
                schemas.stream()
                        .flatMap(schema -> alternatives(Schemas.property(schema, name)))
                        .toList(),
                declared.path("properties").path(name));
    }

    Shape items() {
        return new Shape(
                schemas.stream()
                        .flatMap(schema -> alternatives(schema.path("items")))
                        .toList(),
                MissingNode.getInstance());
    }

    boolean declaresList() {
        return declaresList(declared);
    }

    /** The pageable arrays in {@code value}, in the contract's order. Their items count as one sequence. */
    List<ArrayNode> lists(JsonNode value) {
        if (value instanceof ArrayNode array) {
            return declared.path(Marks.PAGEABLE).booleanValue(false) ? List.of(array) : List.of();
        }
        return namesOfLists(value).stream()
                .flatMap(name -> property(name).lists(value.get(name)).stream())
                .toList();
    }

    /** The properties of {@code value} that are or hold a pageable array, in the contract's order. */
    List<String> namesOfLists(JsonNode value) {
        return declared.path("properties").propertyNames().stream()
                .filter(name -> value.has(name)
                        && !property(name).lists(value.get(name)).isEmpty())
                .toList();
    }

    /** What stands for {@code value} on a page that has none of it, or only some. What is kept whole is not copied. */
    JsonNode outline(JsonNode value, Detail detail) {
        if (value.isString()) {
            boolean kept = detail != Detail.TYPES && Size.of(value, SHORT_STRING) <= SHORT_STRING;
            return kept ? value : StringNode.valueOf("");
        }
        if (value.isArray()) {
            return Json.array();
        }
        if (!value.isObject()) {
            return detail == Detail.TYPES && value.isNumber() ? IntNode.valueOf(0) : value;
        }
        List<String> lists = detail == Detail.TYPES ? List.of() : namesOfLists(value);
        ObjectNode outline = Json.object();
        value.forEachEntry((name, part) -> {
            if (detail == Detail.ALL_BUT_LISTS && !lists.contains(name)) {
                outline.set(name, part);
            } else if (lists.contains(name) || requires(name) || name.equals("id")) {
                outline.set(name, property(name).outline(part, detail));
            }
        });
        return outline;
    }

    private boolean requires(String name) {
        return schemas.stream().anyMatch(schema -> Schemas.requires(schema, name));
    }

    private static boolean declaresList(JsonNode schema) {
        return schema.path(Marks.PAGEABLE).booleanValue(false)
                || schema.path("properties").valueStream().anyMatch(Shape::declaresList);
    }

    private static Stream<JsonNode> alternatives(JsonNode schema) {
        return schema.isObject()
                ? Stream.concat(
                        Stream.of(schema), schema.path("anyOf").valueStream().flatMap(Shape::alternatives))
                : Stream.empty();
    }
}
