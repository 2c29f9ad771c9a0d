package dev.chartermcp.codegen.cli;

import dev.chartermcp.codegen.scaffold.CatalogueImport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Drafts a catalogue from an OpenAPI 3.0 or 3.1 file, with a bound tool for each operation.")
final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(
            paramLabel = "OPENAPI",
            description = "A JSON or YAML file. It may refer to others in or under its folder.")
    Path file;

    @Option(names = "--name", required = true, paramLabel = "N", description = "The catalogue's name, as in /mcp/N.")
    String name;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "contracts",
            description =
                    "The catalogue is written to DIR/N, or to DIR if that is called N. By default, ${DEFAULT-VALUE}.")
    Path parent;

    @Override
    public Integer call() throws IOException {
        return new CatalogueImport(file, name, parent)
                        .run(command.commandLine().getOut())
                        .isPresent()
                ? Cli.CLEAN
                : Cli.FINDINGS;
    }
}
