package dev.chartermcp.codegen.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How a model is shown a schema that allows one of several alternatives. */
final class UnionListing {
    private static final int MAX_WAYS_NAMED = 12;

    private UnionListing() {}

    /**
     * One level of {@code schema} with at most one alternative of each type, and none if there is one type. It allows all
     * that the schema does, and says in words what belongs together.
     */
    static Schema of(Schema schema) {
        List<Schema> choices = Unions.choicesOf(schema);
        if (choices.isEmpty()) {
            return schema;
        }
        Schema bare = schema.keeping(Applicator.STRUCTURAL::contains);
        if (!bare.parts().isEmpty() || !Unions.valuesOf(schema).isEmpty()) {
            return schema.has(Applicator.PROPERTIES) ? explained(bare, leavesOf(choices)) : bare;
        }
        Map<List<String>, List<Schema>> byType = leavesOf(choices).stream()
                .collect(groupingBy(
                        leaf -> leaf.keywords().has("type") ? leaf.types() : schema.types(),
                        LinkedHashMap::new,
                        toList()));
        if (byType.isEmpty() || byType.keySet().stream().anyMatch(types -> types.size() != 1)) {
            return bare;
        }
        if (byType.size() == 1) {
            return merged(
                    bare, leavesOf(choices), byType.keySet().iterator().next().get(0));
        }
        Schema blank = new Schema(schema.name(), schema.at(), Json.object(), Map.of());
        return Unions.with(
                bare,
                byType.entrySet().stream()
                        .map(group ->
                                merged(blank, group.getValue(), group.getKey().get(0)))
                        .toList());
    }

    /** Without null, and with the alternatives of an alternative that is only a union in its place. */
    private static List<Schema> leavesOf(List<Schema> alternatives) {
        return alternatives.stream()
                .filter(alternative -> !Unions.isNull(alternative))
                .flatMap(alternative -> Unions.alternativesOf(alternative).isEmpty()
                                || alternative.parts().size() > 1
                                || alternative.marked(Marks.ANY_JSON)
                        ? Stream.of(alternative)
                        : leavesOf(Unions.alternativesOf(alternative)).stream()
                                .map(leaf -> alternative.keywords().has("type")
                                        ? leaf.edit(own -> own.putIfAbsent("type", alternative.get("type")))
                                        : leaf))
                .toList();
    }

    private static Schema merged(Schema union, List<Schema> leaves, String type) {
        if (leaves.size() == 1) {
            return leaves.get(0)
                    .edit(keywords -> keywords.setAll(union.keywords()).put("type", type));
        }
        Schema common = Unions.scalars(union, leaves, type);
        if (type.equals("array")) {
            return common.with(Applicator.ITEMS, Map.of(Schema.ONLY, anyOfParts(leaves, Applicator.ITEMS)));
        }
        Map<String, List<Schema>> variants = new LinkedHashMap<>();
        leaves.forEach(leaf -> leaf.properties()
                .forEach((name, property) -> variants.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(property)));
        if (variants.isEmpty()) {
            return type.equals("object") ? explained(common, leaves) : common;
        }
        return explained(
                common.edit(keywords -> {
                            keywords.remove("required");
                            variants.keySet().stream()
                                    .filter(name -> union.requires(name)
                                            || leaves.stream().allMatch(leaf -> leaf.requires(name)))
                                    .forEach(name -> keywords.withArrayProperty("required")
                                            .add(name));
                        })
                        .with(Applicator.PROPERTIES, Maps.transformValues(variants, Unions::anyOf)),
                leaves);
    }

    private static Schema anyOfParts(List<Schema> leaves, Applicator applicator) {
        return Unions.anyOf(
                leaves.stream().map(leaf -> leaf.oneOrAny(applicator)).toList());
    }

    /** Says which properties of {@code object} go with which of its alternatives. */
    private static Schema explained(Schema object, List<Schema> leaves) {
        Optional<String> discriminator = object.properties().keySet().stream()
                .filter(name -> selects(name, leaves))
                .findFirst();
        if (discriminator.isPresent()) {
            return object.mapProperties((name, property) ->
                    property.withNote(object.requires(name) ? "" : noteOn(name, discriminator.get(), leaves)));
        }
        List<String> ways =
                leaves.stream().map(leaf -> fieldsOf(leaf, leaves)).distinct().toList();
        return ways.size() < 2 || ways.contains("{}") || ways.size() > MAX_WAYS_NAMED
                ? object
                : object.withNote("Give one of these sets of fields: " + String.join(" or ", ways) + ".");
    }

    private static boolean selects(String name, List<Schema> leaves) {
        List<List<JsonNode>> values = leaves.stream()
                .map(leaf -> Optional.ofNullable(leaf.properties().get(name))
                        .map(Unions::valuesOf)
                        .orElse(List.of()))
                .distinct()
                .toList();
        return values.size() > 1 && !values.contains(List.of());
    }

    private static String noteOn(String name, String discriminator, List<Schema> leaves) {
        List<Schema> having = leaves.stream()
                .filter(leaf -> leaf.properties().containsKey(name))
                .toList();
        List<Schema> needing =
                leaves.stream().filter(leaf -> leaf.requires(name)).toList();
        if (name.equals(discriminator) || having.isEmpty()) {
            return "";
        }
        String offered = having.size() == leaves.size()
                ? ""
                : "Only if %s is %s".formatted(discriminator, selecting(discriminator, having));
        if (needing.isEmpty()) {
            return offered.isEmpty() ? "" : offered + ".";
        }
        String required = "Required if %s is %s.".formatted(discriminator, selecting(discriminator, needing));
        if (offered.isEmpty()) {
            return required;
        }
        return needing.size() == having.size() ? offered + ", and then required." : offered + ". " + required;
    }

    private static String selecting(String discriminator, List<Schema> leaves) {
        return leaves.stream()
                .flatMap(
                        leaf -> Unions.valuesOf(requireNonNull(leaf.properties().get(discriminator))).stream())
                .map(JsonNode::toString)
                .distinct()
                .collect(joining(" or "));
    }

    /** What sets {@code leaf} apart from the others, such as {@code {shelf, row?}}. */
    private static String fieldsOf(Schema leaf, List<Schema> leaves) {
        return Stream.concat(leaf.names("required").stream(), leaf.properties().keySet().stream())
                .distinct()
                .filter(name -> leaf.requires(name)
                        || !leaves.stream().allMatch(other -> other.properties().containsKey(name)))
                .map(name -> leaf.requires(name) ? name : name + "?")
                .collect(joining(", ", "{", "}"));
    }
}
