package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.lint.Lint;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command on contracts. It exits with 0 when all is well, 1 on findings and 2 if it was misused or could not run. */
public abstract class AuthoringCommand implements Callable<Integer> {
    protected static final int CLEAN = 0;
    protected static final int FINDINGS = 1;
    private static final int MISUSE = 2;

    @Spec
    private CommandSpec command;

    /** A failure is never 1, which a script would take for findings. */
    @Override
    public final Integer call() {
        try {
            return run();
        } catch (MisuseException misuse) {
            err().println(misuse.getMessage());
        } catch (IOException | UncheckedIOException failure) {
            err().println("The command could not run. " + ExceptionUtils.getRootCauseMessage(failure));
        } catch (RuntimeException bug) {
            bug.printStackTrace(err());
        } finally {
            out().flush();
        }
        return MISUSE;
    }

    /** Gives {@link #CLEAN} or {@link #FINDINGS}. */
    protected abstract int run() throws IOException;

    protected final PrintWriter out() {
        return command.commandLine().getOut();
    }

    protected final PrintWriter err() {
        return command.commandLine().getErr();
    }

    protected static int report(Lint unclean, PrintWriter out) {
        out.println(unclean.report());
        return FINDINGS;
    }
}
