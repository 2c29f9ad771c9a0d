package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.lint.CatalogueSummary;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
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
            lint.catalogues()
                    .forEach(catalogue -> CatalogueSummary.linesOf(catalogue).forEach(out::println));
            out.println("No problems.");
        } else {
            out.println(lint.report());
        }
        return lint.isClean() ? CLEAN : FINDINGS;
    }
}
