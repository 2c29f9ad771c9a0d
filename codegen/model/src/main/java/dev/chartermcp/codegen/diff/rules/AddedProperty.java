package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;

/** Safe, unless a field of that name could already occur, and the two versions disagree on its form. */
public final class AddedProperty implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        Schema before = pair.before();
        for (String name : pair.added(schema -> schema.properties().keySet())) {
            verdicts.at(name).safe("It was added.");
            boolean patterned = before.has(Applicator.PATTERN_PROPERTIES);
            // A reader ignores a field that it does not know, unless it was promised a type for every value.
            boolean couldOccur = verdicts.flow() == Flow.INPUT
                    ? patterned || !before.isClosed()
                    : before.has(Applicator.ADDITIONAL_PROPERTIES);
            if (couldOccur) {
                Schema allowed = patterned
                        ? Schema.anyJson(name, before.at())
                        : before.oneOrAny(Applicator.ADDITIONAL_PROPERTIES);
                SchemaDiff.compare(
                        new Pair<>(
                                allowed,
                                requireNonNull(pair.after().properties().get(name))),
                        verdicts.at(name));
            }
        }
    }
}
