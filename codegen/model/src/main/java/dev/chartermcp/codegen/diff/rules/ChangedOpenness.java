package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;

public final class ChangedOpenness implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        if (!pair.map(Schema::isClosed).differs()) {
            return;
        }
        if (pair.after().isClosed()) {
            verdicts.narrowed("Fields that are not listed are now refused.");
        } else {
            verdicts.widened("Fields that are not listed are now allowed.");
        }
    }
}
