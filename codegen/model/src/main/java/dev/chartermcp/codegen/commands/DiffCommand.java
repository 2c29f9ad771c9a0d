package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diff.DiffFormat;
import dev.chartermcp.codegen.diff.DiffReport;
import dev.chartermcp.codegen.diff.Versions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Lists the changes between two versions of the contracts, and exits with 1 if any is breaking.",
        footer =
                "%nA version is a folder, a charter-contracts jar, a git revision, or \"released\": the commit that last changed the file RELEASE among the contracts.")
public final class DiffCommand extends AuthoringCommand {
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
    protected int run() throws IOException {
        Path workingCopy = Stream.of(after, before, "contracts")
                .map(Path::of)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(Path.of("."));
        try (Versions versions = new Versions(workingCopy)) {
            DiffReport diff = DiffReport.between(versions.load(before), versions.load(after));
            out().print(format.render(diff));
            return diff.isBreaking() ? FINDINGS : CLEAN;
        }
    }
}
