package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;

/** Breaks in both directions: a caller may be sending it, and a reader may be reading it. */
public final class RemovedProperty implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        pair.removed(schema -> schema.properties().keySet())
                .forEach(name -> verdicts.at(name).breaking("It was removed."));
    }
}
