package dev.chartermcp.server;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.cli.ServeCommand;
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
import org.springframework.boot.autoconfigure.SpringBootApplication;
/** The entry point of {@code charter-server.jar}. */
@SpringBootApplication(scanBasePackages = {"dev.chartermcp.server", "dev.chartermcp.catalogues"}, proxyBeanMethods = false)
public class ServerMain {
    public static void main(String[] arguments) {
        Cli.run(ServeCommand.withSubcommands(launch(arguments)).setCommandName("charter-server"), arguments);
    }

    /** A client may start the jar in any folder, whose {@code application.yaml} would be another program's. */
    public static Launch launch(String... arguments) {
        return Launch.ofProcess(ServerMain.class, arguments).with("spring.config.location", "optional:classpath:/");
    }
}
