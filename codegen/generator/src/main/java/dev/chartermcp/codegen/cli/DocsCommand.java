package dev.chartermcp.codegen.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.commands.AuthoringCommand;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.reference.Reference;
import dev.chartermcp.codegen.reference.SettingsReference;
import dev.chartermcp.codegen.reference.UndocumentedSettings;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.TextFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "docs", description = "Refreshes the generated reference pages and the saved tools/list answers.")
final class DocsCommand extends AuthoringCommand {
    @Parameters(
            paramLabel = "ROOT",
            defaultValue = ".",
            description = "The folder that holds contracts/ and docs/. By default, this one.")
    Path root;

    @Option(names = "--check", description = "Write nothing, and exit with 1 if anything is stale.")
    boolean check;

    @Override
    protected int run() throws IOException {
        PrintWriter out = out();
        Lint lint = Lint.of(CatalogueLoader.requireCatalogues(under("contracts")));
        if (!lint.isClean()) {
            return report(lint, out);
        }
        Map<Path, String> wanted = new HashMap<>();
        Reference.of(lint.catalogues()).forEach((path, text) -> wanted.put(under(path), text));
        List<String> problems = new ArrayList<>();
        if (Files.exists(under(ServerSettings.REPOSITORY_FILE))) {
            // The file, not this jar's copy, so that an edit shows without a build.
            ServerSettings runtime = Files.exists(under(ServerSettings.RUNTIME_FILE))
                    ? ServerSettings.NONE.and(under(ServerSettings.RUNTIME_FILE))
                    : ServerSettings.RUNTIME;
            ServerSettings settings = runtime.and(under(ServerSettings.REPOSITORY_FILE));
            wanted.put(under(SettingsReference.PAGE), new SettingsReference(settings, lint.catalogues()).page());
            problems.addAll(new UndocumentedSettings(settings, lint.catalogues()).in(under("service")));
        }

        Set<Path> stale = new TreeSet<>(wanted.keySet());
        Folders.filesUnder(under(Reference.FOLDER))
                .filter(Reference::isCataloguePage)
                .forEach(stale::add);
        stale.removeIf(file -> wanted.containsKey(file)
                && TextFiles.holds(file, wanted.get(file).getBytes(UTF_8)));
        if (!check) {
            refresh(stale, wanted, out);
        } else if (!stale.isEmpty()) {
            stale.forEach(file -> problems.add("Stale: " + file));
            problems.add("To refresh, run: " + Reference.REFRESH);
        }
        out.println(problems.isEmpty() ? "Up to date." : String.join("\n", problems));
        return problems.isEmpty() ? CLEAN : FINDINGS;
    }

    private static void refresh(Set<Path> stale, Map<Path, String> wanted, PrintWriter out) throws IOException {
        for (Path file : stale) {
            String text = wanted.get(file);
            if (text == null) {
                Files.delete(file);
            } else {
                TextFiles.writeIfChanged(file, text);
            }
            out.println((text == null ? "Removed " : "Wrote ") + file);
        }
    }

    private Path under(String path) {
        return root.resolve(path).normalize();
    }
}
