package dev.chartermcp.codegen.schema;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Resolves the schemas of someone else's description, which may be recursive and of any size. What a contract cannot
 * hold is cut, and noted. Where a schema is cut depends on that schema alone, and not on who uses it, so each is
 * resolved only a few times however tangled the description is.
 */
public final class DescriptionResolver extends Resolver {
    /** On what stands in for a recursive reference to an object: words that tell a model what belongs there. */
    public static final String REPEATS = "x-repeats";

    /** A cycle is unrolled by at most so many references, and only while the schema has at most so many parts. */
    private static final int MAX_ROUNDS = 2;

    private static final int MAX_UNROLLED_PARTS = 300;

    /** Well within a contract's limits, since drafting adds parts, and a level for each object. */
    private static final int MAX_PARTS = 8_000;

    private static final int MAX_HEIGHT = 30;

    private static final int MAX_FIELDS_NAMED = 12;

    private final Cycles cycles;
    private final UnaryOperator<Source> reading;
    private final Findings notes;

    /** {@code findings} hears what is broken, and {@code notes} what was cut. The note on a cycle is just the name of its schema. */
    public DescriptionResolver(
            References references, Findings findings, UnaryOperator<Source> reading, Findings notes) {
        super(references, findings, reading);
        cycles = new Cycles(references, reading);
        this.reading = reading;
        this.notes = notes;
    }

    @Override
    Schema flattened(Schema schema) {
        return Composition.flattenWherePossible(schema);
    }

    @Override
    Optional<Form> follow(References.Target target, Way way) {
        Use from = way.use();
        if (from != null && cycles.joins(requireNonNull(from.target().get()), target.source())) {
            if (!way.isNested()) {
                return form(target, from.rounds(), way);
            }
            // What every value must hold is kept, or no example could be made.
            if (!way.isAvoidable() && from.rounds() == 0) {
                return form(target, 0, way);
            }
            boolean isItself = from.equals(new Use(target.source(), from.rounds()));
            return isItself || from.rounds() == 0 ? Optional.empty() : form(target, from.rounds() - 1, way);
        }
        Optional<Form> best = form(target, 0, way);
        for (int rounds = 1; rounds <= MAX_ROUNDS && rounds < cycles.sizeAround(target.source()); rounds++) {
            Optional<Form> larger =
                    form(target, rounds, way).filter(form -> form.schema().size() <= MAX_UNROLLED_PARTS);
            if (larger.isEmpty()) {
                break;
            }
            best = larger;
        }
        return best;
    }

    @Override
    Schema cut(Source ref, References.Target target, String name, Way way) {
        String repeated = nameOf(target);
        notes.add(target.source().at(), Rule.REF_CYCLE, repeated, "");
        Source schema = reading.apply(target.source());
        boolean isObject =
                schema.get("type").text().equals("object") || (!schema.has("type") && schema.has("properties"));
        return Schema.unresolved(name, ref.at()).edit(keywords -> {
            if (isObject) {
                keywords.put(REPEATS, wordsFor(repeated, schema))
                        .put("nullable", schema.get("nullable").isTrue());
            }
        });
    }

    @Override
    Schema withinLimits(Schema root) {
        if (fits(root)) {
            return root;
        }
        int levels = 0;
        while (fits(cutBelow(root, levels + 1))) {
            levels++;
        }
        notes.add(
                root.at(),
                Rule.SCHEMA_SIZE,
                "With references inlined, this schema has over %d parts or %d levels.".formatted(MAX_PARTS, MAX_HEIGHT),
                "Below %d levels it stands as any JSON.".formatted(levels));
        return cutBelow(root, levels);
    }

    private static String wordsFor(String name, Source schema) {
        Set<String> fields = schema.get("properties")
                .keeping((field, value) -> !value.path("readOnly").booleanValue(false))
                .fields()
                .keySet();
        return fields.isEmpty() || fields.size() > MAX_FIELDS_NAMED
                ? "Another %s.".formatted(name)
                : "Another %s, with the fields {%s}.".formatted(name, String.join(", ", fields));
    }

    private static boolean fits(Schema schema) {
        return schema.size() <= MAX_PARTS && schema.height() <= MAX_HEIGHT;
    }

    private static Schema cutBelow(Schema schema, int levels) {
        if (schema.height() <= levels + 1) {
            return schema;
        }
        return levels == 0
                ? Schema.unresolved(schema.name(), schema.at())
                : schema.derived(
                        List.of("cut", levels),
                        same -> schema.mapParts(
                                (applicator, part) -> cutBelow(part, applicator.goesWithin() ? levels - 1 : levels)));
    }
}
