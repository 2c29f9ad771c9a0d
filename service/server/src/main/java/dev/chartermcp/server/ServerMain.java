package dev.chartermcp.server;

import dev.chartermcp.boot.cli.SettingsCommand;
import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.KeysCommand;
import dev.chartermcp.common.Variables;
import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.boot.standalone.Version;
import dev.chartermcp.boot.cli.CheckBackendCommand;
import dev.chartermcp.core.settings.Settings;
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
    private final Variables variables = new Variables(System.getenv());

    public static void main(String[] arguments) {
        var main = new ServerMain();
        Cli.run(
                new CommandLine(main)
                        .addSubcommand(new SettingsCommand())
                        .addSubcommand(new KeysCommand(main.variables, null))
                        .addSubcommand(new CheckBackendCommand(main.variables)),
                arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Settings.read(variables, Set.of());
        Serving.configureLogging(settings);
        CharterServer server = CharterServer.start(settings, EmbeddedBackends.NONE, List.of());
        Serving.run(settings, server, server::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(Settings.read(variables, Set.of()).summary());
    }
}
