package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.SizeBudget;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.text.JsonText;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "lint", description = "Reports every problem in a catalogue, or in a folder of them.")
public final class LintCommand extends AuthoringCommand {
    enum Format {
        TEXT,
        JSON
    }

    @Parameters(paramLabel = "DIR", defaultValue = "contracts", description = "By default, ${DEFAULT-VALUE}.")
    Path directory;

    @Option(names = "--format", defaultValue = "text", description = "text (the default) or json.")
    Format format;

    @Override
    protected int run() {
        Lint lint = Lint.of(
                CatalogueLoader.requireCatalogues(directory), ServerSettings.around(directory), Progress.to(err()));
        PrintWriter out = out();
        if (format == Format.JSON) {
            out.print(JsonText.of(
                    lint.diagnostics().stream().map(Diagnostic::toJson).toList()));
        } else if (lint.isClean()) {
            lint.catalogues().forEach(catalogue -> out.println(summary(catalogue)));
            out.println("No problems.");
        } else {
            out.println(lint.report());
        }
        return lint.isClean() ? CLEAN : FINDINGS;
    }

    private static String summary(CatalogueContract catalogue) {
        int bytes = catalogue.listedModes().stream()
                .mapToInt(mode -> SizeBudget.bytes(catalogue, mode))
                .max()
                .orElse(0);
        return "%s: tools %d (listed in %d bytes), nodes %d, backend operations %d"
                .formatted(
                        catalogue.name(),
                        catalogue.tools().size(),
                        bytes,
                        catalogue.nodes().size(),
                        catalogue.operations().size());
    }
}
