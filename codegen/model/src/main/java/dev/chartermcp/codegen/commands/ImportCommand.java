package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.scaffold.CatalogueImport;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Drafts a catalogue from an OpenAPI 3.0 or 3.1 file, with a bound tool for each operation.")
public final class ImportCommand extends AuthoringCommand {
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
    protected int run() throws IOException {
        return new CatalogueImport(file, name, parent).run(out()).isPresent() ? CLEAN : FINDINGS;
    }
}
