package dev.chartermcp.codegen.diff;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.TokenCost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a tool or a catalogue, named as a change's subject is, took of a model's context and takes now. 0 where it is absent. */
public record TokenChange(String subject, long before, long after) {
    /** For each catalogue, its tools whose cost has changed, and then the whole. */
    static List<TokenChange> between(List<CatalogueContract> before, List<CatalogueContract> after) {
        Map<String, TokenCost> old = costsOf(before);
        Map<String, TokenCost> now = costsOf(after);
        TokenCost none = new TokenCost(Map.of());
        return new TreeSet<>(Sets.union(old.keySet(), now.keySet()))
                .stream()
                        .flatMap(name ->
                                within(name, old.getOrDefault(name, none), now.getOrDefault(name, none)).stream())
                        .toList();
    }

    private static List<TokenChange> within(String catalogue, TokenCost before, TokenCost after) {
        List<TokenChange> changes = new ArrayList<>();
        for (String tool : new TreeSet<>(
                Sets.union(before.byTool().keySet(), after.byTool().keySet()))) {
            changes.add(new TokenChange(
                    catalogue + " tool " + tool,
                    before.byTool().getOrDefault(tool, 0),
                    after.byTool().getOrDefault(tool, 0)));
        }
        changes.removeIf(change -> change.before == change.after);
        if (!changes.isEmpty()) {
            changes.add(new TokenChange(catalogue, before.total(), after.total()));
        }
        return changes;
    }

    private static Map<String, TokenCost> costsOf(List<CatalogueContract> catalogues) {
        Map<String, TokenCost> costs = new TreeMap<>();
        catalogues.forEach(catalogue -> costs.put(catalogue.name(), TokenCost.of(catalogue)));
        return costs;
    }

    /** Such as {@code +120}. */
    String difference() {
        return (after >= before ? "+" : "") + TokenCost.figure(after - before);
    }
}
