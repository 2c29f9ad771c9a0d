package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.util.stream.Stream;

/** What becomes of an argument that says who is calling. */
public final class ChangedIdentity implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> pair, Verdicts verdicts) {
        Pair<Boolean> overwrites = pair.map(catalogue -> catalogue.manifest().overwriteIdentity());
        if (!overwrites.differs()) {
            return;
        }
        if (overwrites.before()) {
            verdicts.breaking("A call that names someone else as its caller is now refused, not overwritten.");
        } else if (pair.before().tools().stream()
                .flatMap(tool -> Stream.ofNullable(tool.binding()))
                .anyMatch(binding -> !binding.callerFields().isEmpty())) {
            verdicts.breaking("A call that names someone else in a field bound to the caller now acts on the caller.");
        } else {
            verdicts.safe("An argument that says who is calling is now overwritten.");
        }
    }
}
