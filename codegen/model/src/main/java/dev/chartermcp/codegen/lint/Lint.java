package dev.chartermcp.codegen.lint;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.spi.contract.Binding;
import java.nio.file.Path;
import java.util.List;

/** The contracts in a folder, and everything that is wrong with them. Only a clean result may be generated from. */
public record Lint(List<CatalogueContract> catalogues, List<Diagnostic> diagnostics) {
    /** {@code directory} is one catalogue, or holds several. */
    public static Lint of(Path directory) {
        return of(directory, ServerSettings.around(directory));
    }

    /** No catalogue may claim one of {@code settings}. */
    public static Lint of(Path directory, ServerSettings settings) {
        return of(directory, settings, Progress.NONE);
    }

    /** Likewise, and tells {@code progress} how far it has come. */
    public static Lint of(Path directory, ServerSettings settings, Progress progress) {
        Findings all = new Findings();
        return of(CatalogueLoader.loadAll(directory, all), all, settings, progress);
    }

    /** For {@code catalogues} that are loaded already, with {@code all} that their loading found. */
    public static Lint of(
            List<CatalogueContract> catalogues, Findings all, ServerSettings settings, Progress progress) {
        progress.report("Checking shapes", 0, 0);
        ManifestCheck.checkTogether(catalogues, all);
        SettingsCheck.check(catalogues, settings, all);
        catalogues.forEach(catalogue -> check(catalogue, Waivers.of(catalogue.source(), all), progress));
        return new Lint(catalogues, all.all());
    }

    public boolean isClean() {
        return diagnostics.isEmpty();
    }

    /** The catalogues, or a {@link MisuseException} with all the findings. */
    public List<CatalogueContract> requireClean() {
        if (!isClean()) {
            throw new MisuseException("The contracts do not pass lint.\n" + report());
        }
        return catalogues;
    }

    public String report() {
        return Diagnostic.report(diagnostics);
    }

    private static void check(CatalogueContract catalogue, Findings findings, Progress progress) {
        ManifestCheck.check(catalogue, findings);
        new BackendCheck(catalogue, findings).check();
        new ApiCheck(catalogue, findings).check();
        JavaNames.check(catalogue, findings);
        SchemaSense.check(catalogue, findings);
        NodeCheck.check(catalogue, findings);
        FeatureCheck.check(catalogue, findings);
        RequirementCheck.check(catalogue, findings);
        List<ToolContract> tools = catalogue.tools();
        for (int done = 0; done < tools.size(); done++) {
            progress.report("Checking tools", done, tools.size());
            check(catalogue, tools.get(done), Waivers.of(tools.get(done).source(), findings));
        }
        SizeBudget.check(catalogue, findings);
    }

    private static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        ToolNames.check(catalogue, tool, findings);
        IdentityCheck.check(catalogue, tool, findings);
        ToolDocumentation.check(catalogue, tool, findings);
        ExampleCheck.check(catalogue, tool, findings);
        Portability.check(tool, findings);
        MarkPlacement.check(tool, findings);
        catalogue.operationOf(tool).ifPresent(operation -> {
            Binding binding = requireNonNull(tool.binding());
            new RequestBinding(tool, binding, operation, findings).check();
            new ResultBinding(tool, binding, operation, findings).check();
        });
        SizeBudget.check(catalogue, tool, findings);
    }
}
