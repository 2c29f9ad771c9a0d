package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Selection;

/** What a tool keeps of its reply. Results are open, so clients may rely on fields that no output schema lists. */
public final class ChangedSelection implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> names, Verdicts verdicts) {
        Binding before = names.before().tool().binding();
        Binding after = names.after().tool().binding();
        if (before != null && after != null) {
            judge(before.select(), after.select(), verdicts.in(Flow.OUTPUT));
        } else if (before != null && !before.select().keepsAll()) {
            verdicts.breaking("It kept only some fields of the reply, which a handler cannot be shown to do.");
        }
    }

    private static void judge(Selection before, Selection after, Verdicts verdicts) {
        if (before.keepsAll() && !after.keepsAll()) {
            verdicts.breaking("Only these fields are now kept: %s."
                    .formatted(String.join(", ", after.fields().keySet())));
        } else if (after.keepsAll() && !before.keepsAll()) {
            verdicts.safe("All its fields are now kept.");
        } else {
            before.fields().forEach((name, within) -> {
                Selection now = after.fields().get(name);
                if (now == null) {
                    verdicts.at(name).breaking("It is no longer selected.");
                } else {
                    judge(within, now, verdicts.at(name));
                }
            });
        }
    }
}
