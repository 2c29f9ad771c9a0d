package dev.chartermcp.codegen.cli;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diff.Change;
import dev.chartermcp.codegen.diff.ContractDiff;
import dev.chartermcp.codegen.diff.DiffFormat;
import dev.chartermcp.codegen.diff.Versions;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "diff",
        description = "Lists the changes between two versions of the contracts, and exits with 1 if any is breaking.",
        footer =
                "%nA version is a folder, a charter-contracts jar, a git revision, or \"released\": the commit that last changed the file RELEASE among the contracts.")
final class DiffCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(index = "0", paramLabel = "OLD", description = "The version that clients rely on.")
    String before;

    @Parameters(
            index = "1",
            paramLabel = "NEW",
            defaultValue = "contracts",
            description = "By default, ${DEFAULT-VALUE}.")
    String after;

    @Option(names = "--format", defaultValue = "text", description = "text (the default), markdown or json.")
    DiffFormat format;

    @Override
    public Integer call() throws IOException {
        Path workingCopy = Stream.of(after, before, "contracts")
                .map(Path::of)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(Path.of("."));
        try (Versions versions = new Versions(workingCopy)) {
            List<Change> changes = ContractDiff.between(load(before, versions), load(after, versions));
            command.commandLine().getOut().print(format.render(changes));
            return changes.stream().anyMatch(Change::breaking) ? Cli.FINDINGS : Cli.CLEAN;
        }
    }

    /** A version need only have a meaning. An old one is not held to lint rules that came after it. */
    private static List<CatalogueContract> load(String version, Versions versions) throws IOException {
        Findings findings = new Findings();
        List<CatalogueContract> catalogues = CatalogueLoader.loadAll(versions.folderOf(version), findings);
        if (!findings.all().isEmpty()) {
            throw new MisuseException("%s cannot be compared until it is mended:\n%s"
                    .formatted(version, Diagnostic.report(findings.all())));
        }
        if (catalogues.isEmpty()) {
            throw new MisuseException("%s holds no catalogue.".formatted(version));
        }
        return catalogues;
    }
}
