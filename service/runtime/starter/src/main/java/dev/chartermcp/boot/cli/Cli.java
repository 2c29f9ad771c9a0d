package dev.chartermcp.boot.cli;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.connect.NpmLauncher;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.request.RequestRefusedException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import picocli.CommandLine;

/** Runs a command as a process: exit 0 on success, 1 on a failure that it explains, 2 on misuse. */
public final class Cli {
    private Cli() {}

    /**
     * Runs one of the {@code commands}, or {@code plain} if none is named; reading their annotations would slow each start.
     * An argument that is a property is left out, since the {@link Launch} has it.
     */
    public static void run(Callable<Integer> plain, Supplier<CommandLine> commands, String... arguments) {
        NpmLauncher.follow();
        Logging.configure("warn", Logging.Target.STDERR);
        String[] words = Stream.of(arguments)
                .filter(argument -> !Launch.isProperty(argument))
                .toArray(String[]::new);
        System.exit(
                words.length == 0
                        ? call(plain)
                        : commands.get()
                                .setCaseInsensitiveEnumValuesAllowed(true)
                                .setExpandAtFiles(false)
                                .setExecutionExceptionHandler((failure, line, parsed) -> report(failure))
                                .execute(words));
    }

    private static int call(Callable<Integer> command) {
        try {
            return command.call();
        } catch (Exception failure) {
            return report(failure);
        }
    }

    private static int report(Exception failure) {
        System.err.println(explain(failure));
        return 1;
    }

    private static String explain(Exception failure) {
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
        return ExceptionUtils.getStackTrace(failure);
    }
}
