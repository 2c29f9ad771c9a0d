package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.util.Map;

public final class AddedTool implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> pair, Verdicts verdicts) {
        Map<String, CallableName> now = CallableName.in(pair.after());
        pair.added(catalogue -> CallableName.in(catalogue).keySet())
                .forEach(name -> verdicts.about("tool", name)
                        .safe(requireNonNull(now.get(name)).isAlias() ? "It was added as an alias." : "It was added."));
    }
}
