package dev.chartermcp.codegen.lint;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.nio.file.Path;
import java.util.List;

/** The contracts in a folder, and everything that is wrong with them. Only a clean result may be generated from. */
public record Lint(List<CatalogueContract> catalogues, List<Diagnostic> diagnostics) {
    public static Lint of(Path directory) {
        Findings findings = new Findings();
        List<CatalogueContract> catalogues = CatalogueLoader.loadAll(directory, findings);
        catalogues.forEach(catalogue -> JavaNames.check(catalogue, findings));
        return new Lint(catalogues, findings.all());
    }

    public boolean isClean() {
        return diagnostics.isEmpty();
    }

    public String report() {
        return diagnostics.stream()
                        .map(diagnostic -> diagnostic.toText() + "\n")
                        .collect(joining())
                + (diagnostics.size() == 1 ? "1 problem." : diagnostics.size() + " problems.");
    }
}
