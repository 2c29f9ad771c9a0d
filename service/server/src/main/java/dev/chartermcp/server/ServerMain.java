package dev.chartermcp.server;

import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.MainCommand;
import dev.chartermcp.boot.standalone.CharterAlone;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.serve.ServeCommand;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Import;

/** The entry point of {@code charter-server.jar}. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ComponentScan({"dev.chartermcp.server", "dev.chartermcp.catalogues"})
@Import(CharterAlone.class)
public class ServerMain {
    public static void main(String[] arguments) {
        Launch launch = launch(arguments);
        var main = new MainCommand(launch);
        Cli.run(
                main,
                () -> ServeCommand.addTo(main.withSubcommands(), launch)
                        .addSubcommand(new UnpackCommand())
                        .setCommandName("charter-server"),
                arguments);
    }

    /** A client may start the jar in any folder, whose {@code application.yaml} would be another program's. */
    public static Launch launch(String... arguments) {
        // It would load validators and converters that nothing here uses.
        System.setProperty("spring.backgroundpreinitializer.ignore", "true");
        return Launch.ofProcess(ServerMain.class, arguments).with("spring.config.location", "optional:classpath:/");
    }
}
