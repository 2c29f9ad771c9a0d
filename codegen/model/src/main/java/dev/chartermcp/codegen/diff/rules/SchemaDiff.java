package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import java.util.List;

/**
 * Walks two versions of a schema side by side.
 *
 * <p>A value is valid if it passes every keyword, so an input is safe if no keyword has become stricter. The rules
 * share out the keywords, and {@link ChangedCondition} takes any that the others leave, so none goes unjudged.
 */
public final class SchemaDiff {
    private static final List<ChangeRule<Schema>> RULES = List.of(
            new ChangedType(),
            new ChangedChoices(),
            new ChangedBound(),
            new ChangedRequired(),
            new RemovedProperty(),
            new AddedProperty(),
            new ChangedOpenness(),
            new ChangedVisibility(),
            new ChangedCondition(),
            new ChangedScale(),
            new ChangedNotes());

    private SchemaDiff() {}

    public static void compare(Pair<Schema> schemas, Verdicts verdicts) {
        verdicts.apply(RULES, schemas);
        schemas.kept(Schema::properties).forEach((name, property) -> compare(property, verdicts.at(name)));
        compareWithin(schemas, Applicator.ITEMS, verdicts.at("[]"));
        if (!schemas.before().isClosed() && !schemas.after().isClosed()) {
            compareWithin(schemas, Applicator.ADDITIONAL_PROPERTIES, verdicts.at("*"));
        }
    }

    private static void compareWithin(Pair<Schema> schemas, Applicator applicator, Verdicts verdicts) {
        if (schemas.before().has(applicator) || schemas.after().has(applicator)) {
            compare(schemas.map(schema -> schema.oneOrAny(applicator)), verdicts);
        }
    }
}
