package dev.chartermcp.codegen.schema;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Schemas that allow one of several alternatives. */
public final class Unions {
    private static final int MAX_DESCRIPTIONS = 12;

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

    /** Has the type, the constant and the choices among {@code keywords} take null too. */
    public static void allowNull(ObjectNode keywords) {
        JsonNode type = keywords.path("type");
        if (!type.isMissingNode() && !Schemas.holds(type, "null")) {
            keywords.set(
                    "type",
                    (type instanceof ArrayNode several ? several : Json.array().add(type)).add("null"));
        }
        if (keywords.has("const")) {
            keywords.set("enum", Json.array().add(keywords.remove("const")));
        }
        if (keywords.get("enum") instanceof ArrayNode choices
                && choices.valueStream().noneMatch(JsonNode::isNull)) {
            choices.addNull();
        }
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

    /** The values of its {@code const} or {@code enum}, but for null. */
    public static List<JsonNode> valuesOf(Schema schema) {
        return (schema.keywords().has("const")
                        ? Stream.of(schema.get("const"))
                        : schema.get("enum").valueStream())
                .filter(value -> !value.isNull())
                .toList();
    }

    /** With the keywords on which all {@code leaves} agree, and their values if each lists some. */
    static Schema scalars(Schema union, List<Schema> leaves, String type) {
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

    private static Schema described(Schema schema, String fallback) {
        return schema.description().isBlank() ? schema.withNote(fallback) : schema;
    }

    private static String sharedDescription(List<Schema> variants) {
        return variants.stream()
                .map(Schema::description)
                .filter(text -> !text.isBlank())
                .distinct()
                .limit(MAX_DESCRIPTIONS)
                .collect(joining(" Or: "));
    }

    private static JsonNode meaningOf(Schema schema) {
        return schema.toJson().without(List.of("description", "title", "example", "examples"));
    }
}
