package dev.chartermcp.codegen.scaffold;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.description.Subtypes;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites one level of a foreign union, so that it can be listed and checked. */
final class Alternatives {
    /** The conditions that may name properties which the object beside them does not list. */
    private static final Set<Applicator> ADDING = Sets.immutableEnumSet(
            Applicator.ONE_OF,
            Applicator.ANY_OF,
            Applicator.ALL_OF,
            Applicator.THEN,
            Applicator.ELSE,
            Applicator.DEPENDENT_SCHEMAS);

    private Alternatives() {}

    /** "This or null" is a nullable this. */
    static Schema withoutNull(Schema schema) {
        List<Schema> all = Unions.alternativesOf(schema);
        List<Schema> others = all.stream().filter(each -> !isOnlyNull(each)).toList();
        if (others.isEmpty() || (others.size() == all.size() && all.size() > 1)) {
            return schema;
        }
        if (others.size() > 1 || schema.parts().size() > 1) {
            return others.size() == all.size()
                    ? schema
                    : Unions.with(schema, others).edit(keywords -> keywords.put("nullable", true));
        }
        Schema only = others.get(0);
        return withoutNull(only.edit(keywords -> keywords.setAll(schema.keywords())
                .put("nullable", all.size() > 1 || schema.marked("nullable") || only.marked("nullable"))));
    }

    private static boolean isOnlyNull(Schema schema) {
        return Unions.isNull(schema)
                || ((schema.keywords().has("enum") || schema.keywords().has("const"))
                        && Unions.valuesOf(schema).isEmpty());
    }

    /** A value of several types is a choice among them. */
    static Schema byType(Schema schema) {
        if (schema.types().size() < 2 || Applicator.COMBINATORS.stream().anyMatch(schema::has)) {
            return schema;
        }
        ObjectNode own =
                schema.keywords().deepCopy().retain("description", "default", "example", "examples", "readOnly");
        List<Schema> typed = schema.types().stream()
                .map(type -> schema.keeping(applicator -> !applicator.goesWithin()
                                || type.equals(
                                        applicator.keyword().matches("(?i).*items|contains") ? "array" : "object"))
                        .edit(keywords -> keywords.put("type", type)
                                .without(own.propertyNames())
                                .remove("nullable")))
                .toList();
        own.put("nullable", schema.nullable() || schema.marked("nullable"));
        return Unions.with(new Schema(schema.name(), schema.at(), own, Map.of()), typed);
    }

    /** With the discriminator's values written into each alternative. */
    static Schema selected(Schema union) {
        return union.mapParts((applicator, part) ->
                Applicator.ALTERNATIVES.contains(applicator) && part.keywords().has(Subtypes.SELECTED_BY)
                        ? selected(part, union)
                        : part);
    }

    private static Schema selected(Schema alternative, Schema union) {
        JsonNode selection = alternative.get(Subtypes.SELECTED_BY);
        String name = selection.path("property").asString();
        Schema property = alternative
                .properties()
                .getOrDefault(name, union.properties().getOrDefault(name, Schema.anyJson(name, alternative.at())));
        List<JsonNode> values = selection.path("values").valueStream().toList();
        List<JsonNode> listed = Unions.valuesOf(property);
        List<JsonNode> matching = listed.stream()
                .filter(each ->
                        values.stream().anyMatch(value -> value.asString().equalsIgnoreCase(each.asString(""))))
                .toList();
        // What an alternative itself says of the property counts for more than its name.
        boolean keepsOwn = matching.isEmpty()
                && ((!listed.isEmpty() && selection.path("implied").booleanValue())
                        || !(property.types().isEmpty() || property.is("string")));
        if (keepsOwn || alternative.isUnresolved() || !(alternative.types().isEmpty() || alternative.is("object"))) {
            return alternative;
        }
        Map<String, Schema> properties = new LinkedHashMap<>(alternative.properties());
        ObjectNode pinned = property.keywords().deepCopy().retain("type", "description");
        pinned.putArray("enum").addAll(matching.isEmpty() ? values : matching);
        properties.put(name, new Schema(property.name(), property.at(), pinned, Map.of()));
        return alternative.with(Applicator.PROPERTIES, properties).edit(keywords -> {
            if (!alternative.requires(name)) {
                alternative.names("required").forEach(keywords.putArray("required")::add);
                keywords.withArrayProperty("required").add(name);
            }
            if (!alternative.has(Applicator.PROPERTIES) && !alternative.has(Applicator.ADDITIONAL_PROPERTIES)) {
                keywords.put("additionalProperties", true);
            }
        });
    }

    /**
     * Alternatives in published descriptions often overlap, so a value may fit several. Only those that each require
     * other fields, and say no more, are surely meant to exclude each other.
     */
    static Schema overlapping(Schema schema, boolean nullable) {
        List<Schema> all = Unions.alternativesOf(schema);
        boolean exclusive = !nullable
                && all.stream()
                        .allMatch(each -> each.parts().isEmpty()
                                && each.keywords().has("required")
                                && all.stream()
                                                .filter(other ->
                                                        each.names("required").containsAll(other.names("required")))
                                                .count()
                                        == 1);
        if (exclusive || !schema.has(Applicator.ONE_OF)) {
            return schema;
        }
        if (!schema.has(Applicator.ANY_OF)) {
            return schema.withOverlappingAlternatives();
        }
        Map<String, Schema> conditions = new LinkedHashMap<>(schema.all(Applicator.ALL_OF));
        Schema blank = new Schema(schema.name(), schema.at(), Json.object(), Map.of());
        conditions.put(String.valueOf(conditions.size()), blank.with(Applicator.ANY_OF, schema.all(Applicator.ANY_OF)));
        return schema.withOverlappingAlternatives().with(Applicator.ALL_OF, conditions);
    }

    /** With null as one more alternative. */
    static Schema orNull(Schema union) {
        List<Schema> all = new ArrayList<>(Unions.alternativesOf(union));
        if (all.isEmpty() || all.stream().anyMatch(Schema::nullable)) {
            return union;
        }
        all.add(new Schema(union.name(), union.at(), Json.object().put("type", "null"), Map.of()));
        return Unions.with(union, all);
    }

    /** The schemas that say more of the same value as {@code schema} does, at any depth. */
    static Stream<Schema> conditionsOf(Schema schema) {
        return schema.parts().entrySet().stream()
                .filter(group -> ADDING.contains(group.getKey()))
                .flatMap(group -> group.getValue().values().stream())
                .flatMap(condition -> Stream.concat(Stream.of(condition), conditionsOf(condition)));
    }

    /** {@code object} with every property that its conditions name, so that it lists all that may be given. */
    static Schema withAllProperties(Schema object) {
        Map<String, List<Schema>> variants = new LinkedHashMap<>();
        object.properties().forEach((name, own) -> variants.put(name, new ArrayList<>(List.of(own))));
        conditionsOf(object)
                .forEach(condition -> condition.properties().forEach((name, variant) -> {
                    Schema own = object.properties().get(name);
                    if (own == null
                            || (own.marked(Marks.ANY_JSON) && own.parts().isEmpty())
                            || (!variant.parts().isEmpty()
                                    && (own.types().isEmpty() || own.types().equals(variant.types())))
                            || variant.marked(Marks.SECRET)) {
                        variants.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(variant);
                    }
                }));
        List<Schema> choices = Unions.alternativesOf(object).stream()
                .filter(each -> !Unions.isNull(each))
                .toList();
        Map<String, Schema> properties = new LinkedHashMap<>();
        variants.forEach((name, all) -> properties.put(name, narrowed(Unions.anyOf(all), name, choices)));
        return object.with(Applicator.PROPERTIES, properties);
    }

    /** A property of which every alternative lists the values has only those. */
    private static Schema narrowed(Schema property, String name, List<Schema> choices) {
        List<List<JsonNode>> values = choices.stream()
                .map(choice -> Unions.valuesOf(choice.properties().getOrDefault(name, choice)))
                .toList();
        if (!property.is("string") || property.nullable() || values.isEmpty() || values.contains(List.of())) {
            return property;
        }
        return property.edit(
                keywords -> values.stream().flatMap(List::stream).distinct().forEach(keywords.putArray("enum")::add));
    }

    /** Beside an object that lists every property, a condition need not refuse any, and must allow a tool's other arguments. */
    static Schema withOpenConditions(Schema object) {
        return object.mapParts((applicator, part) -> ADDING.contains(applicator)
                ? withOpenConditions(
                        part.isClosed() ? part.edit(keywords -> keywords.put("additionalProperties", true)) : part)
                : part);
    }

    /** A parent's children are a condition on its discriminator, so that its fields can still be arguments. */
    static Schema asCondition(Schema parent, String discriminator) {
        Schema blank = new Schema(parent.name(), parent.at(), Json.object(), Map.of());
        Schema given = blank.edit(
                keywords -> keywords.put("type", "object").putArray("required").add(discriminator));
        return parent.keeping(applicator -> applicator != Applicator.ANY_OF)
                .with(Applicator.IF, Map.of(Schema.ONLY, given))
                .with(Applicator.THEN, Map.of(Schema.ONLY, Unions.with(blank, Unions.alternativesOf(parent))));
    }
}
