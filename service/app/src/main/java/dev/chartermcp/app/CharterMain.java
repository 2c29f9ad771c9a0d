package dev.chartermcp.app;

import dev.chartermcp.common.Variables;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.boot.standalone.Version;
import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.KeysCommand;
import dev.chartermcp.boot.cli.SettingsCommand;
import dev.chartermcp.boot.cli.CheckBackendCommand;
import dev.chartermcp.core.settings.Settings;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code charter.jar}. */
@Command(
        name = "charter",
        description = "Serves MCP, on embedded backends unless real ones are set. Settings are environment variables.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class CharterMain implements Callable<Integer> {
    private final Variables variables = new Variables(System.getenv());

    public static void main(String[] arguments) {
        var main = new CharterMain();
        Cli.run(
                new CommandLine(main)
                        .addSubcommand(new SettingsCommand())
                        .addSubcommand(new KeysCommand(main.variables, new EmbeddedKeys(main.variables)))
                        .addSubcommand(new CheckBackendCommand(main.variables))
                        .addSubcommand(new BackendCommand(main.variables))
                        .addSubcommand(new DemoCommand(main.variables)),
                arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Charter.settings(variables);
        Serving.configureLogging(settings);
        var charter = new Charter(settings, variables);
        Serving.run(settings, charter.server(), charter::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(Charter.settings(variables).summary());
    }
}
