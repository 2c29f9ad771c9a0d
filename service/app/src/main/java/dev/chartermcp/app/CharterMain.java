package dev.chartermcp.app;

import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.MainCommand;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.boot.standalone.Version;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.serve.ServeCommand;
import dev.chartermcp.server.ServerMain;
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
    private final Launch launch;

    private CharterMain(Launch launch) {
        this.launch = launch;
    }

    public static void main(String[] arguments) {
        Launch launch = ServerMain.launch(arguments);
        var main = new CharterMain(launch);
        Cli.run(
                main,
                () -> ServeCommand.addTo(MainCommand.withSubcommands(main, launch, new EmbeddedKeys(launch)), launch)
                        .addSubcommand(new BackendCommand(launch))
                        .addSubcommand(new DemoCommand(launch)),
                arguments);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Charter.settings(launch);
        launch.configureLogging(settings);
        var charter = new Charter(settings, launch);
        Serving.run(settings, charter.server(), charter::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(Charter.settings(launch).summary());
    }
}
