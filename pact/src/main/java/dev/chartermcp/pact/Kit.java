package dev.chartermcp.pact;

import dev.chartermcp.codegen.commands.DiffCommand;
import dev.chartermcp.codegen.commands.LintCommand;
import dev.chartermcp.codegen.commands.SyncCommand;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.StateDocs;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code charter-pact.jar}. It has the other checks of the contracts too, so that CI needs one jar. */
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
        // Spring Boot would otherwise replace logback.xml.
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
        System.exit(commandLine(System.getenv()).execute(arguments));
    }

    static CommandLine commandLine(Map<String, String> variables) {
        return new CommandLine(new Kit())
                .addSubcommand(new VerifyCommand(variables))
                .addSubcommand(new PublishCommand(new Variables(variables)))
                .addSubcommand(new LintCommand())
                .addSubcommand(new SyncCommand())
                .addSubcommand(new DiffCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    if (failure instanceof MisuseException || failure instanceof InvalidSettingsException) {
                        line.getErr().println(failure.getMessage());
                        return CommandLine.ExitCode.USAGE;
                    }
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
    void states(@Mixin CatalogueOption catalogue) throws IOException {
        spec.commandLine().getOut().printf("%s", new StateDocs(catalogue.source()).page());
    }

    @Command(name = "export", description = "Writes the pact as JSON, for any other Pact verifier.")
    void export(
            @Mixin CatalogueOption catalogue,
            @Option(names = "--out", defaultValue = ".", paramLabel = "DIR", description = "The folder to write to.")
                    Path folder)
            throws IOException {
        spec.commandLine().getOut().println(Recorder.record(catalogue.source()).writeInto(folder));
    }
}
