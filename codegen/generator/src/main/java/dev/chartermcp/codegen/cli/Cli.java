package dev.chartermcp.codegen.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.commands.DiffCommand;
import dev.chartermcp.codegen.commands.ImportCommand;
import dev.chartermcp.codegen.commands.LintCommand;
import dev.chartermcp.codegen.commands.NewToolCommand;
import dev.chartermcp.codegen.commands.SyncCommand;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. It exits with 0 when all is well, 1 on findings and 2 on misuse. */
@Command(
        name = "charter-codegen",
        description = "Checks, compares and scaffolds Charter's contracts.",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            LintCommand.class,
            DiffCommand.class,
            NewToolCommand.class,
            ImportCommand.class,
            SyncCommand.class,
            InitCommand.class,
            DocsCommand.class
        },
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:Nothing was found", "1:There are findings", "2:The command was misused, or could not run"})
public final class Cli {

    private Cli() {}

    public static void main(String[] arguments) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int code = new CommandLine(new Cli())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments);
        out.flush();
        return code;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "charter-codegen "
                        + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
