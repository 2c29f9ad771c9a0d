package dev.chartermcp.boot.cli;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.boot.standalone.Version;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** What a server's jar does when it is given no command. */
@Command(
        name = "charter",
        description = "Serves each catalogue whose backend is configured. Settings are environment variables.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class MainCommand implements Callable<Integer> {
    private final Launch launch;

    public MainCommand(Launch launch) {
        this.launch = launch;
    }

    public CommandLine withSubcommands() {
        return withSubcommands(this, launch, null);
    }

    /** The commands of every server's jar, under {@code main}. {@code embedded} issues an embedded backend's keys. */
    public static CommandLine withSubcommands(
            Callable<Integer> main, Launch launch, KeysCommand.@Nullable OrganizationKeys embedded) {
        return new CommandLine(main)
                .addSubcommand(new SettingsCommand())
                .addSubcommand(new KeysCommand(launch, embedded))
                .addSubcommand(new ConnectionsCommand(launch))
                .addSubcommand(new CheckBackendCommand(launch));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = launch.settings(Set.of());
        launch.configureLogging(settings);
        CharterServer server = launch.start(settings, EmbeddedBackends.NONE, List.of());
        Serving.run(settings, server, server::close);
        return 0;
    }

    @Command(name = "check-config", description = "Checks the settings without serving.")
    void checkConfig() {
        System.out.println(launch.settings(Set.of()).summary());
    }
}
