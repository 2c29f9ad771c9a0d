package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import java.util.List;

/** Removing a node type breaks the graphs that hold it, and removing an operation the clients that call it. */
public final class ChangedMembers implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> pair, Verdicts verdicts) {
        judge(
                "node",
                pair.map(catalogue ->
                        catalogue.nodes().stream().map(NodeContract::type).toList()),
                verdicts);
        judge("operation", pair.map(CatalogueContract::operationIds), verdicts);
    }

    static void judge(String kind, Pair<List<String>> names, Verdicts verdicts) {
        names.removed(all -> all).forEach(name -> verdicts.about(kind, name).breaking("It was removed."));
        names.added(all -> all).forEach(name -> verdicts.about(kind, name).safe("It was added."));
    }
}
