package dev.chartermcp.serve;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.codegen.commands.ChoiceOptions;
import dev.chartermcp.codegen.commands.DiffCommand;
import dev.chartermcp.codegen.commands.ImportCommand;
import dev.chartermcp.codegen.commands.LintCommand;
import dev.chartermcp.codegen.commands.NewToolCommand;
import dev.chartermcp.codegen.commands.SyncCommand;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.core.settings.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Serves a source as the process's whole job. */
@Command(
        name = "serve",
        description =
                "Serves an API description, or a folder of contracts, with no build. Outside production it reloads"
                        + " when a file is saved; in production, on SIGHUP.")
public final class ServeCommand implements Callable<Integer> {
    private final Launch launch;

    @Parameters(
            paramLabel = "SOURCE",
            description = "An OpenAPI or Swagger file or URL, a catalogue's folder, or a folder of them.")
    private String source = "";

    @Option(
            names = "--name",
            paramLabel = "N",
            description = "The catalogue's name, as in /mcp/N. By default, the file's.")
    private @Nullable String name;

    @Option(names = "--url", paramLabel = "U", description = "The backend's whole base URL, in place of <NAME>_URL.")
    private @Nullable String url;

    @Option(names = "--stdio", description = "Serves the client that started it, as MCP_TRANSPORT=stdio does.")
    private boolean stdio;

    @Mixin
    private ChoiceOptions chosen = new ChoiceOptions();

    private ServeCommand(Launch launch) {
        this.launch = launch;
    }

    /** Adds it to a jar's commands, with the authoring commands that lead up to it. */
    public static CommandLine addTo(CommandLine commands, Launch launch) {
        return commands.addSubcommand(new ServeCommand(launch))
                .addSubcommand(new ImportCommand())
                .addSubcommand(new SyncCommand())
                .addSubcommand(new NewToolCommand())
                .addSubcommand(new LintCommand())
                .addSubcommand(new DiffCommand());
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        SourceServer served;
        try {
            served = new SourceServer(
                    new SourceServer.Options(source, name, url, chosen.choice()),
                    stdio ? launch.withVariable("MCP_TRANSPORT", "stdio") : launch,
                    Progress.to(new PrintWriter(System.err, true, Charset.defaultCharset())),
                    System.err::println);
        } catch (MisuseException explained) {
            System.err.println(explained.getMessage());
            return 1;
        }
        Settings settings = served.settings();
        served.launch().configureLogging(settings);
        served.summary().forEach(System.out::println);
        CharterServer server = served.start();
        if (settings.production() && !HangUpSignal.handle(served::reload)) {
            System.err.println("This process cannot receive SIGHUP, so only a restart reads the source again.");
        }
        Serving.run(settings, server, served::close);
        return 0;
    }
}
