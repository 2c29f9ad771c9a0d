package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;

/** Clients cache output schemas, and check results against what they cached. */
public final class ChangedResultForm implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> pair, Verdicts verdicts) {
        Pair<String> form = pair.map(name -> name.tool().output() == null ? "content blocks" : "structured content");
        if (form.differs()) {
            verdicts.breaking("It returned %s, and now returns %s.".formatted(form.before(), form.after()));
        }
    }
}
