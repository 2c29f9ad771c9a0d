package dev.chartermcp.codegen.schema;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.spi.contract.Marks;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The schemas that {@code tools/list} shows: only what every client's model accepts. The server enforces the rest. */
public final class Portable {
    private static final Set<String> INPUT_KEYWORDS = Set.of(
            "type",
            "description",
            "enum",
            "default",
            "required",
            "minimum",
            "maximum",
            "maxLength",
            "pattern",
            "minItems",
            "maxItems");
    private static final Set<String> OUTPUT_KEYWORDS = Set.of("type", "description", "required");

    private Portable() {}

    public static Schema input(Schema schema, String mode) {
        return schema.derived(
                List.of("input", mode),
                same -> listed(schema.marked(Marks.ANY_JSON) ? schema : UnionListing.of(schema), mode));
    }

    private static Schema listed(Schema schema, String mode) {
        return schema.without(property -> !property.offeredIn(mode))
                .keeping(applicator -> !schema.marked(Marks.ANY_JSON)
                        && (Applicator.STRUCTURAL.contains(applicator)
                                || (applicator == Applicator.ANY_OF
                                        && schema.types().isEmpty())))
                .edit(keywords -> {
                    oneType(schema, keywords);
                    choices(schema, keywords);
                    inclusiveBound(schema, keywords, "exclusiveMinimum", "minimum", BigDecimal.ONE);
                    inclusiveBound(schema, keywords, "exclusiveMaximum", "maximum", BigDecimal.ONE.negate());
                    if (schema.get("default").isNull()) {
                        keywords.remove("default");
                    }
                    keywords.retain(INPUT_KEYWORDS);
                })
                .mapParts((applicator, part) -> input(part, mode));
    }

    /** Type lists stay, because clients validate results against this schema. */
    public static Schema output(Schema tolerant, String mode) {
        return tolerant.derived(List.of("output", mode), same -> shown(tolerant, mode));
    }

    private static Schema shown(Schema tolerant, String mode) {
        return tolerant.without(property -> property.marked(Marks.SECRET) || !property.offeredIn(mode))
                .edit(keywords ->
                        keywords.retain(tolerant.marked(Marks.ANY_JSON) ? Set.of("description") : OUTPUT_KEYWORDS))
                .mapParts((applicator, part) -> output(part, mode));
    }

    private static void oneType(Schema schema, ObjectNode keywords) {
        if (schema.types().size() == 1 && !schema.marked(Marks.ANY_JSON)) {
            keywords.put("type", schema.types().get(0));
        } else {
            keywords.remove("type");
        }
    }

    /** Only strings may be enumerated, and Gemini refuses an empty one, so other choices move into the description. */
    private static void choices(Schema schema, ObjectNode keywords) {
        List<JsonNode> choices = Unions.valuesOf(schema);
        keywords.remove("enum");
        if (choices.isEmpty()) {
            return;
        }
        if (choices.stream().allMatch(choice -> !choice.stringValue("").isEmpty())) {
            keywords.putArray("enum").addAll(choices);
        } else {
            String listed = choices.stream().map(JsonNode::toString).collect(joining(", "));
            keywords.put("description", (schema.description() + " One of: " + listed + ".").strip());
        }
    }

    private static void inclusiveBound(
            Schema schema, ObjectNode keywords, String exclusive, String inclusive, BigDecimal step) {
        JsonNode bound = schema.get(exclusive);
        if (bound.isNumber() && !keywords.has(inclusive)) {
            boolean whole = schema.is("integer") && bound.isIntegralNumber();
            keywords.put(inclusive, whole ? bound.decimalValue().add(step) : bound.decimalValue());
        }
    }
}
