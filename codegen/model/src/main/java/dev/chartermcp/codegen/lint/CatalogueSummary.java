package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.TokenCost;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.List;

/** What lint says of a clean catalogue: its size, and what it costs a model. */
public final class CatalogueSummary {
    private CatalogueSummary() {}

    public static List<String> linesOf(CatalogueContract catalogue) {
        List<String> lines = new ArrayList<>();
        lines.add("%s: tools %d, nodes %d, backend operations %d"
                .formatted(
                        catalogue.name(),
                        catalogue.tools().size(),
                        catalogue.nodes().size(),
                        catalogue.operations().size()));
        if (!catalogue.tools().isEmpty()) {
            lines.add("  " + cost(catalogue));
            SizeBudget.use(catalogue).ifPresent(use -> lines.add("  " + use));
        }
        List<String> shortened = catalogue.tools().stream()
                .filter(tool ->
                        !tool.modes().stream().allMatch(mode -> tool.entry(mode).isWhole()))
                .map(ToolContract::name)
                .toList();
        if (!shortened.isEmpty()) {
            lines.add("  Listed in less detail than they are checked: %s.".formatted(Diagnostic.someOf(shortened)));
        }
        return lines;
    }

    private static String cost(CatalogueContract catalogue) {
        TokenCost cost = TokenCost.of(catalogue);
        String limit = catalogue.tokenLimit().isPresent()
                ? " of the %s allowed"
                        .formatted(TokenCost.figure(catalogue.tokenLimit().getAsLong()))
                : "";
        return "%s about %s tokens%s, %s. The largest: %s."
                .formatted(
                        catalogue.manifest().listing() == Catalogue.Listing.SEARCH
                                ? "A model searches for its tools. All together would take"
                                : "Its tools are listed in",
                        TokenCost.figure(cost.total()),
                        limit,
                        TokenCost.ESTIMATE,
                        cost.largest());
    }
}
