package dev.chartermcp.boot.cli;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.connect.NpmLauncher;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.request.RequestRefusedException;
import java.io.IOException;
import java.util.stream.Stream;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;

/** Runs a command as a process: exit 0 on success, 1 on a failure that it explains, 2 on misuse. */
public final class Cli {
    private Cli() {}

    /** An argument that is a property is left out, since the {@link Launch} has it. */
    public static void run(CommandLine command, String... arguments) {
        NpmLauncher.follow();
        Logging.configure("warn", Logging.Target.STDERR);
        System.exit(command.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    line.getErr().println(explain(failure));
                    return 1;
                })
                .execute(Stream.of(arguments)
                        .filter(argument -> !Launch.isProperty(argument))
                        .toArray(String[]::new)));
    }

    private static String explain(Exception failure) throws Exception {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof PortInUseException taken) {
                return "Port %d is in use. Stop what has it, or set PORT to another.".formatted(taken.getPort());
            }
            if (cause instanceof InvalidSettingsException || cause instanceof RequestRefusedException) {
                return requireNonNull(cause.getMessage());
            }
        }
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof IOException io) {
            return "Charter cannot go on: " + io;
        }
        throw failure;
    }
}
