package dev.chartermcp.pact;

import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.source.PactJson;
import dev.chartermcp.pact.source.StateDocs;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code charter-pact.jar}. */
@Command(
        name = "charter-pact",
        description = "Checks that a backend does what Charter relies on.",
        mixinStandardHelpOptions = true,
        versionProvider = Kit.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Kit implements CommandLine.IVersionProvider {

    @Spec
    private CommandSpec spec;

    public static void main(String[] arguments) {
        System.setProperty("pact_do_not_track", "true");
        System.exit(commandLine(new Variables(System.getenv())).execute(arguments));
    }

    static CommandLine commandLine(Variables variables) {
        return new CommandLine(new Kit())
                .addSubcommand(new VerifyCommand(variables))
                .addSubcommand(new PublishCommand(variables))
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    line.getErr()
                            .println(
                                    failure instanceof FileSystemException
                                            ? "Cannot write " + failure.getMessage()
                                            : failure.getMessage());
                    return 1;
                });
    }

    @Override
    public String[] getVersion() {
        return new String[] {"Charter " + Kit.class.getPackage().getImplementationVersion()};
    }

    @Command(name = "states", description = "Describes the provider states that the backend must offer.")
    void states(@Mixin CatalogueOption catalogue) {
        spec.commandLine().getOut().printf("%s", StateDocs.of(catalogue.source()));
    }

    @Command(name = "export", description = "Writes the pact as JSON, for any other Pact verifier.")
    void export(
            @Mixin CatalogueOption catalogue,
            @Option(names = "--out", defaultValue = ".", paramLabel = "DIR", description = "The folder to write to.")
                    Path folder)
            throws IOException {
        spec.commandLine().getOut().println(new PactJson(catalogue.source()).writeInto(folder));
    }
}
