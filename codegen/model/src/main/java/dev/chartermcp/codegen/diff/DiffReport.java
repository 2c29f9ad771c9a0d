package dev.chartermcp.codegen.diff;

import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.util.List;

/** All that {@code diff} says of two versions: what has changed, and what that costs in tokens. */
public record DiffReport(List<Change> changes, List<TokenChange> costs) {
    public static DiffReport between(List<CatalogueContract> before, List<CatalogueContract> after) {
        return new DiffReport(ContractDiff.between(before, after), TokenChange.between(before, after));
    }

    public boolean isBreaking() {
        return changes.stream().anyMatch(Change::breaking);
    }
}
