package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;

public final class RemovedTool implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> pair, Verdicts verdicts) {
        pair.removed(catalogue -> CallableName.in(catalogue).keySet())
                .forEach(name -> verdicts.about("tool", name)
                        .breaking("It was removed. If it was renamed, list the old name in the new tool's aliases."));
    }
}
