package dev.chartermcp.server;

import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.MainCommand;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.serve.ServeCommand;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The entry point of {@code charter-server.jar}. */
@SpringBootApplication(
        scanBasePackages = {"dev.chartermcp.server", "dev.chartermcp.catalogues"},
        proxyBeanMethods = false)
public class ServerMain {
    public static void main(String[] arguments) {
        Launch launch = launch(arguments);
        Cli.run(
                ServeCommand.addTo(MainCommand.withSubcommands(launch), launch).setCommandName("charter-server"),
                arguments);
    }

    /** A client may start the jar in any folder, whose {@code application.yaml} would be another program's. */
    public static Launch launch(String... arguments) {
        return Launch.ofProcess(ServerMain.class, arguments).with("spring.config.location", "optional:classpath:/");
    }
}
