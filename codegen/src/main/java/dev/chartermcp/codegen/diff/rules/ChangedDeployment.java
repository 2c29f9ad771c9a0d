package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.ChangeRule;
import dev.chartermcp.codegen.diff.Pair;
import dev.chartermcp.codegen.diff.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.Manifest;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What operators have put in their settings and their clients' configuration. */
public final class ChangedDeployment implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> catalogues, Verdicts verdicts) {
        Pair<Manifest> pair = catalogues.map(CatalogueContract::manifest);
        names("endpoint", Manifest::endpoints, pair, verdicts);
        names("mode", Manifest::modes, pair, verdicts);
        names("mode with legacy routes", Manifest::legacyRouteModes, pair, verdicts);
        names("toolset", Manifest::toolsetNames, pair, verdicts);
        names("setting", manifest -> manifest.backend().settings(), pair, verdicts);
        names(
                "key prefix",
                manifest -> Stream.ofNullable(manifest.backend().keys())
                        .map(BackendContract.Keys::prefix)
                        .toList(),
                pair,
                verdicts);
        for (Pair<Catalogue.Toolset> toolset :
                pair.kept(manifest -> Pair.byName(manifest.toolsets(), Catalogue.Toolset::name))) {
            if (toolset.map(Catalogue.Toolset::optIn).differs()) {
                verdicts.record(
                        toolset.after().optIn(),
                        "The toolset %s is now %s by default."
                                .formatted(
                                        toolset.after().name(), toolset.after().optIn() ? "off" : "on"));
            }
        }
        if (pair.map(manifest -> List.of(manifest.order(), manifest.port())).differs()) {
            verdicts.breaking("Its order or port changed, which may move it to another URL.");
        }
    }

    private static void names(
            String kind, Function<Manifest, Collection<String>> names, Pair<Manifest> pair, Verdicts verdicts) {
        pair.removed(names).forEach(name -> verdicts.breaking("The %s %s was removed.".formatted(kind, name)));
        pair.added(names).forEach(name -> verdicts.safe("The %s %s was added.".formatted(kind, name)));
    }
}
