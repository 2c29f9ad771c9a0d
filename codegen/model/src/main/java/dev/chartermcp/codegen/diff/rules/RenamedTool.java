package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.ToolContract;

public final class RenamedTool implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> pair, Verdicts verdicts) {
        ToolContract now = pair.after().tool();
        if (pair.map(name -> name.tool().name()).differs()) {
            verdicts.safe("It is now an unlisted alias of " + now.name() + ".");
        }
        boolean hasConditions = !ChangedCondition.conditionsOf(now.input()).isEmpty();
        if (pair.map(CallableName::retiredArguments).differs() && hasConditions) {
            verdicts.breaking("Its arguments were renamed under conditions that may still use the old names.");
        }
    }
}
