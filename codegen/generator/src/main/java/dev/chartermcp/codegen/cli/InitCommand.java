package dev.chartermcp.codegen.cli;

import dev.chartermcp.codegen.commands.AuthoringCommand;
import dev.chartermcp.codegen.commands.ChoiceOptions;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.init.Project;
import dev.chartermcp.codegen.init.ProjectFolder;
import dev.chartermcp.codegen.init.ProjectPackage;
import dev.chartermcp.codegen.init.SampleTool;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.scaffold.CatalogueImport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Writes a Maven project with a tool for each operation of an API, a handler and a test.")
final class InitCommand extends AuthoringCommand {
    @Parameters(paramLabel = "DIR", description = "A folder that is new or empty.")
    Path directory;

    @Option(
            names = "--package",
            required = true,
            paramLabel = "P",
            description = "The project's Java package and Maven group, such as com.acme.notes.")
    String packageName;

    @Option(
            names = "--from",
            required = true,
            paramLabel = "DESCRIPTION",
            description = "The API's description, as for import.")
    String description;

    @Option(
            names = "--name",
            required = true,
            paramLabel = "N",
            description = "The name of the catalogue, as in /mcp/N, and of the project and its jar.")
    String name;

    @Mixin
    ChoiceOptions chosen = new ChoiceOptions();

    @Override
    protected int run() throws IOException {
        PrintWriter out = out();
        var javaPackage = new ProjectPackage(packageName);
        try (ProjectFolder folder = ProjectFolder.claim(directory)) {
            Optional<CatalogueContract> imported = new CatalogueImport(
                            description, name, directory.resolve("contracts"), chosen.choice())
                    .run(out, Progress.to(err()));
            if (imported.isEmpty()) {
                out.println("No project was written.");
                return FINDINGS;
            }
            SampleTool sample = SampleTool.addTo(imported.get());
            Lint lint = sample.lint();
            if (!lint.isClean()) {
                out.println("No project was written, since its contracts would not pass lint:");
                return report(lint, out);
            }
            new Project(javaPackage, lint.catalogues().get(0), sample.name()).writeTo(directory);
            folder.keep();
            out.printf(
                    "Wrote a project to %s, with one more tool, %s, that has a handler. Build it with \"mvn verify\"; README.md has the rest.%n",
                    directory, sample.name());
            return CLEAN;
        }
    }
}
