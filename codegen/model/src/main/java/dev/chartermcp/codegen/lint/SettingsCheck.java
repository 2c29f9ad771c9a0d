package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that each variable has one meaning in a server that serves all these catalogues. */
final class SettingsCheck {
    private SettingsCheck() {}

    static void check(List<CatalogueContract> catalogues, ServerSettings server, Findings findings) {
        List<String> reserved = server.names();
        Unique claimed = new Unique(Rule.DUPLICATE_NAME, "setting", findings);
        for (CatalogueContract catalogue : catalogues) {
            for (String setting : server.claimedBy(catalogue.manifest())) {
                claimed.claim(setting, placeOf(setting, catalogue));
                if (reserved.contains(setting)) {
                    reportReserved(
                            setting,
                            placeOf(setting, catalogue),
                            "Name another variable under backend, or choose another name for the catalogue.",
                            findings);
                }
            }
        }
        // Catalogues may share the variable of their mode, as they do the default one.
        Set<String> modeSettings = new HashSet<>();
        for (CatalogueContract catalogue : catalogues) {
            Source written = catalogue.source().get("modeSetting");
            if (!written.exists()
                    || written.text()
                            .equals(CatalogueLoader.defaultManifest(catalogue.name())
                                    .modeSetting())) {
                continue;
            }
            if (reserved.contains(written.text())) {
                reportReserved(written.text(), written.at(), "Name another variable.", findings);
            } else if (modeSettings.add(written.text())) {
                claimed.claim(written);
            }
        }
    }

    private static void reportReserved(String setting, Location at, String hint, Findings findings) {
        findings.add(at, Rule.RESERVED_NAME, "%s is one of the server's own settings.".formatted(setting), hint);
    }

    /** Where the setting is written, or else the name that it is made from. */
    private static Location placeOf(String setting, CatalogueContract catalogue) {
        return catalogue.source().get("backend").fields().values().stream()
                .filter(written -> written.text().equals(setting))
                .findFirst()
                .orElse(catalogue.source().get("name"))
                .at();
    }
}
