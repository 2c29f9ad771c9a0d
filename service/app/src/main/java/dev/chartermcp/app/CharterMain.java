package dev.chartermcp.app;

import dev.chartermcp.common.Environment;
import dev.chartermcp.server.Serving;
import dev.chartermcp.server.Version;
import dev.chartermcp.server.cli.Cli;
import dev.chartermcp.server.cli.KeysCommand;
import dev.chartermcp.server.cli.SettingsCommand;
import dev.chartermcp.server.probe.CheckBackendCommand;
import dev.chartermcp.server.settings.Settings;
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
    private final Environment environment = new Environment(System.getenv());

    public static void main(String[] arguments) {
        var main = new CharterMain();
        Cli.run(
                new CommandLine(main)
                        .addSubcommand(new SettingsCommand())
                        .addSubcommand(new KeysCommand(main.environment, new EmbeddedKeys(main.environment)))
                        .addSubcommand(new CheckBackendCommand(main.environment))
                        .addSubcommand(new BackendCommand(main.environment))
                        .addSubcommand(new DemoCommand(main.environment)),
                arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Charter.settings(environment);
        Serving.configureLogging(settings);
        var charter = new Charter(settings, environment);
        Serving.run(settings, charter.server(), charter::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(Charter.settings(environment).summary());
    }
}
