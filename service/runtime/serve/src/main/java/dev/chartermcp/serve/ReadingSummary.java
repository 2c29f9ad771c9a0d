package dev.chartermcp.serve;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.ArrayList;
import java.util.List;

/** What start-up says of the things that are not served as they were written. */
final class ReadingSummary {
    private static final int MAX_NOTES = 10;

    private ReadingSummary() {}

    static List<String> of(Reading reading, Settings settings) {
        List<String> lines = new ArrayList<>();
        for (Catalogue catalogue : reading.catalogues()) {
            if (settings.stdio() == null
                    && settings.catalogues().stream()
                            .noneMatch(served -> served.name().equals(catalogue.name()))) {
                lines.add("skipped %s: %s is not set."
                        .formatted(catalogue.name(), catalogue.backend().urlSetting()));
            }
        }
        reading.omissions().forEach(omission -> lines.add(lineOf(omission)));
        reading.notes().stream().limit(MAX_NOTES).forEach(note -> lines.add(Diagnostic.oneLine("note: " + note)));
        if (reading.notes().size() > MAX_NOTES) {
            lines.add("note: \"import\" shows the other %d notes."
                    .formatted(reading.notes().size() - MAX_NOTES));
        }
        return lines;
    }

    static String lineOf(SourceStatus.Omission omission) {
        return Diagnostic.oneLine("skipped " + omission.what() + ": " + omission.reason());
    }
}
