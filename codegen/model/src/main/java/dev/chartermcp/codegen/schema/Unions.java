package dev.chartermcp.codegen.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Schemas that allow one of several alternatives, and how a model is shown them. */
public final class Unions {
    private static final int MAX_WAYS_NAMED = 12;

    private Unions() {}

    /** The members of its {@code oneOf}, or else of its {@code anyOf}. */
    public static List<Schema> alternativesOf(Schema schema) {
        return List.copyOf(schema.all(schema.has(Applicator.ONE_OF) ? Applicator.ONE_OF : Applicator.ANY_OF)
                .values());
    }

    /** Likewise, or those that hold once an object has its discriminator. */
    public static List<Schema> choicesOf(Schema schema) {
        List<Schema> own = alternativesOf(schema);
        return own.isEmpty()
                ? schema.one(Applicator.THEN).map(Unions::alternativesOf).orElse(own)
                : own;
    }

    public static boolean isNull(Schema schema) {
        return schema.names("type").equals(List.of("null"));
    }

    /** With {@code alternatives} as its {@code anyOf}, and no {@code oneOf}. */
    public static Schema with(Schema schema, Collection<Schema> alternatives) {
        return schema.keeping(applicator -> applicator != Applicator.ONE_OF)
                .withMembers(Applicator.ANY_OF, alternatives);
    }

    /** A schema that allows whatever one of {@code variants} does. There must be at least one. */
    public static Schema anyOf(List<Schema> variants) {
        Map<JsonNode, Schema> distinct = new LinkedHashMap<>();
        variants.forEach(variant -> distinct.putIfAbsent(meaningOf(variant), variant));
        Schema first = variants.get(0);
        if (distinct.size() == 1) {
            return first;
        }
        List<Schema> all = List.copyOf(distinct.values());
        ObjectNode keywords = Json.object();
        Schema union = new Schema(first.name(), first.at(), keywords, Map.of());
        if (all.stream().anyMatch(variant -> variant.marked(Marks.SECRET))) {
            keywords.put(Marks.SECRET, true);
        }
        if (all.stream()
                .allMatch(variant -> variant.is("string") && !valuesOf(variant).isEmpty())) {
            Schema choices = scalars(union, all, "string");
            return all.stream().anyMatch(Schema::nullable)
                    ? choices.edit(own -> {
                        own.putArray("type").add("string").add("null");
                        own.withArrayProperty("enum").addNull();
                    })
                    : choices;
        }
        if (all.stream().anyMatch(variant -> variant.marked(Marks.ANY_JSON))) {
            keywords.put(Marks.ANY_JSON, true);
        }
        return with(described(union, sharedDescription(all)), all);
    }

    /**
     * One level of {@code schema} with at most one alternative of each type, and none if there is one type. It allows all
     * that the schema does, and says in words what belongs together.
     */
    static Schema forListing(Schema schema) {
        List<Schema> choices = choicesOf(schema);
        if (choices.isEmpty()) {
            return schema;
        }
        Schema bare = schema.keeping(Applicator.STRUCTURAL::contains);
        if (!bare.parts().isEmpty() || !valuesOf(schema).isEmpty()) {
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
        return with(
                bare,
                byType.entrySet().stream()
                        .map(group ->
                                merged(blank, group.getValue(), group.getKey().get(0)))
                        .toList());
    }

    /** The values of its {@code const} or {@code enum}, but for null. */
    public static List<JsonNode> valuesOf(Schema schema) {
        return (schema.keywords().has("const")
                        ? Stream.of(schema.get("const"))
                        : schema.get("enum").valueStream())
                .filter(value -> !value.isNull())
                .toList();
    }

    /** Without null, and with the alternatives of an alternative that is only a union in its place. */
    private static List<Schema> leavesOf(List<Schema> alternatives) {
        return alternatives.stream()
                .filter(alternative -> !isNull(alternative))
                .flatMap(alternative -> alternativesOf(alternative).isEmpty()
                                || alternative.parts().size() > 1
                                || alternative.marked(Marks.ANY_JSON)
                        ? Stream.of(alternative)
                        : leavesOf(alternativesOf(alternative)).stream()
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
        Schema common = scalars(union, leaves, type);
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
        return anyOf(leaves.stream().map(leaf -> leaf.oneOrAny(applicator)).toList());
    }

    /** With the keywords on which all {@code leaves} agree, and their values if each lists some. */
    private static Schema scalars(Schema union, List<Schema> leaves, String type) {
        return described(union, sharedDescription(leaves)).edit(keywords -> {
            keywords.put("type", type);
            leaves.get(0).keywords().forEachEntry((keyword, value) -> {
                if (leaves.stream().allMatch(leaf -> leaf.get(keyword).equals(value))) {
                    keywords.putIfAbsent(keyword, value);
                }
            });
            if (leaves.stream().noneMatch(leaf -> valuesOf(leaf).isEmpty())) {
                keywords.remove("const");
                leaves.stream()
                        .flatMap(leaf -> valuesOf(leaf).stream())
                        .distinct()
                        .forEach(keywords.putArray("enum")::add);
            }
        });
    }

    /** Says which properties of {@code object} go with which of its alternatives. */
    private static Schema explained(Schema object, List<Schema> leaves) {
        Optional<String> discriminator = object.properties().keySet().stream()
                .filter(name -> selects(name, leaves))
                .findFirst();
        if (discriminator.isPresent()) {
            Map<String, Schema> properties = new LinkedHashMap<>(object.properties());
            properties.replaceAll((name, property) ->
                    withNote(property, object.requires(name) ? "" : noteOn(name, discriminator.get(), leaves)));
            return object.with(Applicator.PROPERTIES, properties);
        }
        List<String> ways =
                leaves.stream().map(leaf -> fieldsOf(leaf, leaves)).distinct().toList();
        return ways.size() < 2 || ways.contains("{}") || ways.size() > MAX_WAYS_NAMED
                ? object
                : withNote(object, "Give one of these sets of fields: " + String.join(" or ", ways) + ".");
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
                .flatMap(leaf -> valuesOf(requireNonNull(leaf.properties().get(discriminator))).stream())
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

    private static Schema withNote(Schema schema, String note) {
        return note.isEmpty()
                ? schema
                : schema.edit(keywords -> keywords.put("description", (schema.description() + " " + note).strip()));
    }

    private static Schema described(Schema schema, String fallback) {
        return schema.description().isBlank() ? withNote(schema, fallback) : schema;
    }

    private static String sharedDescription(List<Schema> variants) {
        return variants.stream()
                .map(Schema::description)
                .filter(text -> !text.isBlank())
                .distinct()
                .limit(MAX_WAYS_NAMED)
                .collect(joining(" Or: "));
    }

    private static JsonNode meaningOf(Schema schema) {
        return schema.toJson().without(List.of("description", "title", "example", "examples"));
    }
}
