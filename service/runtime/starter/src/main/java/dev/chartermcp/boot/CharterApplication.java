package dev.chartermcp.boot;

import dev.chartermcp.boot.cli.Cli;
import dev.chartermcp.boot.cli.MainCommand;
import dev.chartermcp.boot.standalone.Launch;

/** Runs an application whose whole job is to serve its catalogues. */
public final class CharterApplication {
    private CharterApplication() {}

    /**
     * Call it from {@code main} in place of {@code SpringApplication.run}. With no command it serves, over HTTP or stdio,
     * until the process is told to end; it also has the commands {@code keys}, {@code settings}, {@code check-config} and
     * {@code check-backend}. It never returns.
     *
     * @param application the class that is annotated {@code @SpringBootApplication}
     * @param arguments a command, and any properties as {@code --a.b=c}
     */
    public static void run(Class<?> application, String... arguments) {
        var main = new MainCommand(Launch.ofProcess(application, arguments));
        Cli.run(main, main::withSubcommands, arguments);
    }
}
