package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.spi.contract.Requirement;
import java.util.List;

/** The claims that a tool requires. A tighter rule shuts callers out, and a looser one lets in those whom it kept out. */
public final class ChangedRequirement implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> names, Verdicts verdicts) {
        Pair<List<Requirement>> pair = names.map(CallableName::requires);
        String change = "It required %s, and now requires %s."
                .formatted(Requirement.describe(pair.before()), Requirement.describe(pair.after()));
        if (!implies(pair.before(), pair.after())) {
            verdicts.breaking("Its rule was tightened, so some callers lose it. " + change);
        }
        if (!implies(pair.after(), pair.before())) {
            verdicts.breaking("Its rule was loosened, so more callers may use it. " + change);
        }
    }

    /** Whether everyone who meets all of {@code met} also meets all of {@code other}. */
    static boolean implies(List<Requirement> met, List<Requirement> other) {
        return other.stream()
                .allMatch(wanted -> met.stream()
                        .anyMatch(held -> held.claim().equals(wanted.claim())
                                && wanted.anyOf().containsAll(held.anyOf())));
    }
}
