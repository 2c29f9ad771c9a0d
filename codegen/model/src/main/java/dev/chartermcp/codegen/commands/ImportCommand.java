package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.scaffold.CatalogueImport;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Drafts a catalogue from a Swagger 2.0 or OpenAPI 3 description, with a tool for each operation.")
public final class ImportCommand extends AuthoringCommand {
    @Parameters(
            paramLabel = "DESCRIPTION",
            description =
                    "A JSON or YAML file, or its http(s) URL. It may refer to others under its folder, or on its origin.")
    String description;

    @Option(names = "--name", required = true, paramLabel = "N", description = "The catalogue's name, as in /mcp/N.")
    String name;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "contracts",
            description =
                    "The catalogue is written to DIR/N, or to DIR if that is called N. By default, ${DEFAULT-VALUE}.")
    Path parent;

    @Mixin
    ChoiceOptions chosen = new ChoiceOptions();

    @Override
    protected int run() throws IOException {
        return new CatalogueImport(description, name, parent, chosen.choice())
                        .run(out(), Progress.to(err()))
                        .isPresent()
                ? CLEAN
                : FINDINGS;
    }
}
