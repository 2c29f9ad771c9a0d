package dev.chartermcp.codegen.schema;

import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Strict with arguments, tolerant with replies: one shape is read in two ways. */
public final class Direction {
    /** The mark on an output schema by which nothing within it is required, whatever its shapes say. */
    public static final String ALL_OPTIONAL = "x-all-optional";

    /** What a backend may outgrow without harm to those who read its replies. */
    private static final Set<String> LIMITS = Set.of(
            "enum",
            "const",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "pattern",
            "minItems",
            "maxItems",
            "uniqueItems",
            "minContains",
            "maxContains",
            "minProperties",
            "maxProperties",
            "dependentRequired",
            "additionalProperties");

    private static final Predicate<Schema> WITHHELD = Schema::mayBeWithheld;

    private Direction() {}

    /** Closes every object that lists its properties and does not say otherwise. */
    public static Schema strict(Schema schema) {
        return schema.parts().isEmpty() ? schema : schema.derived("strict", Direction::closed);
    }

    private static Schema closed(Schema schema) {
        boolean listsProperties = schema.has(Applicator.PROPERTIES);
        // Beside a list of properties, an alternative is a condition on some of them, and must stay open.
        Schema within = schema.mapParts((applicator, part) -> Applicator.STRUCTURAL.contains(applicator)
                        || (Applicator.ALTERNATIVES.contains(applicator) && !listsProperties)
                ? strict(part)
                : part);
        return listsProperties && !schema.has(Applicator.ADDITIONAL_PROPERTIES)
                ? within.edit(keywords -> keywords.putIfAbsent("additionalProperties", keywords.booleanNode(false)))
                : within;
    }

    /** Keeps types and required properties alone. Loosened alternatives overlap, so {@code oneOf} becomes {@code anyOf}. */
    public static Schema tolerant(Schema schema) {
        return schema.derived("tolerant", Direction::loosened);
    }

    private static Schema loosened(Schema schema) {
        Schema kept = schema.keeping(keptOf(schema)::contains).withOverlappingAlternatives();
        boolean limited = !Collections.disjoint(LIMITS, schema.keywords().propertyNames());
        return (limited ? kept.edit(keywords -> keywords.remove(LIMITS)) : kept)
                .mapParts((applicator, part) -> tolerant(part));
    }

    /** The applicators of {@code schema} that its tolerant form keeps. */
    static Set<Applicator> keptOf(Schema schema) {
        return Sets.union(
                Applicator.STRUCTURAL, Set.of(schema.has(Applicator.ONE_OF) ? Applicator.ONE_OF : Applicator.ANY_OF));
    }

    /** Without any {@code required}, at any depth. */
    public static Schema requiringNothing(Schema schema) {
        return schema.parts().isEmpty()
                        && !schema.is("object")
                        && !schema.keywords().has("required")
                ? schema
                : schema.derived(
                        ALL_OPTIONAL,
                        same -> schema.edit(keywords -> keywords.remove(List.of("required", ALL_OPTIONAL)))
                                .mapParts((applicator, part) -> requiringNothing(part)));
    }

    /** A result is checked after its secrets and other modes' fields are taken out, so it cannot require them. */
    public static Schema redacted(Schema schema) {
        return schema.anyPart(WITHHELD)
                ? schema.derived(
                        "redacted",
                        same -> schema.notRequiring(WITHHELD).mapParts((applicator, part) -> redacted(part)))
                : schema;
    }
}
