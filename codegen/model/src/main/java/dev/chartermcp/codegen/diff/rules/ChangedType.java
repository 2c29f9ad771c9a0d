package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.schema.Schema;

public final class ChangedType implements ChangeRule<Schema> {
    @Override
    public void judge(Pair<Schema> pair, Verdicts verdicts) {
        boolean keepsOld = pair.before().hasTypeWithin(pair.after());
        boolean addsNothing = pair.after().hasTypeWithin(pair.before());
        String message = "The type was %s and is now %s."
                .formatted(pair.before().typeName(), pair.after().typeName());
        if (!keepsOld && !addsNothing) {
            verdicts.breaking(message);
        } else if (!keepsOld) {
            verdicts.narrowed(message);
        } else if (!addsNothing) {
            verdicts.widened(message);
        }
    }
}
