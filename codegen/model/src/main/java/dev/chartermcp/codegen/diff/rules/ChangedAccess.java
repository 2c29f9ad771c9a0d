package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;

/** Who may call a tool. Operators select tools by toolset and by whether they are read-only. */
public final class ChangedAccess implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> names, Verdicts verdicts) {
        Pair<ToolContract> pair = names.map(CallableName::tool);
        ToolContract now = pair.after();
        if (pair.map(ToolContract::scope).differs()) {
            verdicts.record(
                    now.scope() == Scope.WRITE,
                    "It now needs the " + now.scope().wireName() + " scope.");
        }
        if (pair.map(ToolContract::readOnly).differs()) {
            verdicts.record(!now.readOnly(), now.readOnly() ? "It is now read-only." : "It is no longer read-only.");
        }
        if (pair.map(ToolContract::needsTenant).differs()) {
            verdicts.record(
                    now.needsTenant(), now.needsTenant() ? "It now needs a tenant." : "It no longer needs a tenant.");
        }
        if (pair.map(ToolContract::toolset).differs()) {
            verdicts.breaking("It moved from the toolset %s to %s, which settings may not name."
                    .formatted(pair.before().toolset(), now.toolset()));
        }
        pair.added(ToolContract::modes)
                .forEach(mode -> verdicts.safe(
                        mode.isEmpty()
                                ? "It is no longer limited to modes."
                                : "It is now offered in " + mode + " mode."));
        pair.removed(ToolContract::modes).stream()
                .filter(mode -> !mode.equals(Catalogue.NO_MODE) || now.source().has("modes"))
                .forEach(mode -> verdicts.breaking(
                        mode.isEmpty()
                                ? "It is now limited to some modes."
                                : "It is no longer offered in " + mode + " mode."));
    }
}
