package dev.chartermcp.codegen.diff;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.load.ApiVariant;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a client would notice through each of a backend's APIs, beyond what holds for the catalogue as a whole. */
final class ApiDiff {
    private static final String RULE = "changed-api";

    private ApiDiff() {}

    static List<Change> of(Pair<CatalogueContract> whole, List<Change> known) {
        Pair<Map<String, CatalogueContract>> apis = whole.map(ApiDiff::byName);
        String catalogue = whole.after().name();
        List<Change> changes = new ArrayList<>();
        apis.removed(Map::keySet)
                .forEach(name -> changes.add(
                        new Change(true, catalogue, null, "apis", RULE, "The API %s was removed.".formatted(name))));
        apis.added(Map::keySet)
                .forEach(name -> changes.add(
                        new Change(false, catalogue, null, "apis", RULE, "The API %s was added.".formatted(name))));

        Set<Change> seen = new LinkedHashSet<>(known);
        apis.kept(all -> all)
                .forEach((name, pair) -> ContractDiff.within(pair).stream()
                        .filter(seen::add)
                        .forEach(change -> changes.add(new Change(
                                change.breaking(),
                                change.subject(),
                                change.flow(),
                                change.path(),
                                change.rule(),
                                "Through the API %s: %s".formatted(name, change.message())))));
        return changes;
    }

    private static Map<String, CatalogueContract> byName(CatalogueContract whole) {
        Map<String, CatalogueContract> all = new LinkedHashMap<>();
        ApiVariant.of(whole)
                .forEach(api -> api.load(new Findings()).ifPresent(variant -> all.put(api.name(), variant)));
        return all;
    }
}
