package dev.chartermcp.server.cli;

import dev.chartermcp.common.Environment;
import dev.chartermcp.server.CharterServer;
import dev.chartermcp.server.EmbeddedBackends;
import dev.chartermcp.server.Serving;
import dev.chartermcp.server.Version;
import dev.chartermcp.server.probe.CheckBackendCommand;
import dev.chartermcp.server.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code charter-server.jar}. */
@Command(
        name = "charter-server",
        description = "Serves each catalogue whose backend is configured. Settings are environment variables.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class ServerMain implements Callable<Integer> {
    private final Environment environment = new Environment(System.getenv());

    public static void main(String[] arguments) {
        var main = new ServerMain();
        Cli.run(
                new CommandLine(main)
                        .addSubcommand(new SettingsCommand())
                        .addSubcommand(new KeysCommand(main.environment, null))
                        .addSubcommand(new CheckBackendCommand(main.environment)),
                arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Settings.read(environment, Set.of());
        Serving.configureLogging(settings);
        CharterServer server = CharterServer.start(settings, EmbeddedBackends.NONE, List.of());
        Serving.run(settings, server, server::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(Settings.read(environment, Set.of()).summary());
    }
}
