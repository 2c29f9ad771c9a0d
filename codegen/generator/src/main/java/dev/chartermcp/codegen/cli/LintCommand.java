package dev.chartermcp.codegen.cli;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.SizeBudget;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.text.JsonText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "lint", description = "Reports every problem in a catalogue, or in a folder of them.")
final class LintCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "DIR", defaultValue = "contracts", description = "By default, ${DEFAULT-VALUE}.")
    Path directory;

    @Option(names = "--format", defaultValue = "text", description = "text (the default) or json.")
    Format format;

    @Override
    public Integer call() {
        Lint lint = Lint.of(CatalogueLoader.requireCatalogues(directory));
        PrintWriter out = command.commandLine().getOut();
        if (format == Format.JSON) {
            out.print(JsonText.of(
                    lint.diagnostics().stream().map(Diagnostic::toJson).toList()));
        } else if (lint.isClean()) {
            lint.catalogues().forEach(catalogue -> out.println(summary(catalogue)));
            out.println("No problems.");
        } else {
            out.println(lint.report());
        }
        return lint.isClean() ? Cli.CLEAN : Cli.FINDINGS;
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
