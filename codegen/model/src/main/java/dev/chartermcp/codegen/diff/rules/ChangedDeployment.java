package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;

/** What operators have put in their settings and their clients' configuration. */
public final class ChangedDeployment implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> catalogues, Verdicts verdicts) {
        Pair<Catalogue> pair = catalogues.map(CatalogueContract::manifest);
        names("endpoint", pair.map(Catalogue::endpoints), verdicts);
        names("mode", pair.map(Catalogue::modes), verdicts);
        names("mode with legacy routes", pair.map(Catalogue::legacyRouteModes), verdicts);
        names("toolset", catalogues.map(CatalogueContract::toolsetNames), verdicts);
        names("setting", catalogues.map(CatalogueContract::settings), verdicts);
        if (catalogues.map(CatalogueContract::settings).differs()
                && catalogues.removed(CatalogueContract::settings).isEmpty()) {
            verdicts.breaking("Its settings changed places, so their values would be misread.");
        }
        Pair<String> firstMode =
                catalogues.map(catalogue -> catalogue.listedModes().get(0));
        if (firstMode.differs() && pair.after().modes().contains(firstMode.before())) {
            verdicts.breaking(
                    "Its default mode was %s, and is now %s.".formatted(firstMode.before(), firstMode.after()));
        }
        Pair<String> modeSetting = pair.map(Catalogue::modeSetting);
        if (modeSetting.differs() && !pair.before().modes().isEmpty()) {
            verdicts.breaking("Its mode was chosen by %s, and now is by %s."
                    .formatted(modeSetting.before(), modeSetting.after()));
        }
        Pair<String> keys = pair.map(ChangedDeployment::keys);
        if (keys.differs()) {
            verdicts.breaking("It took %s, and now takes %s.".formatted(keys.before(), keys.after()));
        }
        for (Pair<Catalogue.Toolset> toolset : pair.kept(
                        manifest -> Pair.byName(manifest.toolsets(), Catalogue.Toolset::name))
                .values()) {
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

    private static String keys(Catalogue manifest) {
        BackendContract.KeyCheck keys = manifest.backend().keys();
        return keys == null
                ? "the server's own keys"
                : "the backend's keys that start with %s, checked by %s".formatted(keys.prefix(), keys.operation());
    }

    private static void names(String kind, Pair<List<String>> names, Verdicts verdicts) {
        names.removed(all -> all).forEach(name -> verdicts.breaking("The %s %s was removed.".formatted(kind, name)));
        names.added(all -> all).forEach(name -> verdicts.safe("The %s %s was added.".formatted(kind, name)));
    }
}
