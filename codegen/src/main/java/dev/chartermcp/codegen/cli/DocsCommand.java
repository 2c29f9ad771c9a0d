package dev.chartermcp.codegen.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.reference.Reference;
import dev.chartermcp.codegen.reference.SettingsReference;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.codegen.text.TextFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "docs", description = "Refreshes the generated reference pages and the tools/list snapshots.")
final class DocsCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(
            paramLabel = "ROOT",
            defaultValue = ".",
            description = "The folder that holds contracts/ and docs/. By default, this one.")
    Path root;

    @Option(names = "--check", description = "Write nothing, and exit with 1 if anything is stale.")
    boolean check;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        Lint lint = Lint.of(Cli.contractsIn(under("contracts")));
        if (!lint.isClean()) {
            return Cli.report(lint, out);
        }
        Map<Path, String> wanted = new HashMap<>();
        Reference.of(lint.catalogues()).forEach((path, text) -> wanted.put(under(path), text));
        List<String> problems = new ArrayList<>();
        if (Files.exists(under(SettingsReference.SOURCE))) {
            Findings findings = new Findings();
            Optional<SettingsReference> settings = SourceFiles.read(under(SettingsReference.SOURCE), findings)
                    .map(file -> new SettingsReference(file, lint.catalogues()));
            findings.all().forEach(finding -> problems.add(finding.toText()));
            if (settings.isPresent()) {
                wanted.put(under(SettingsReference.PAGE), settings.get().page());
                problems.addAll(settings.get().undocumented(under("service")));
            }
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
        return problems.isEmpty() ? Cli.CLEAN : Cli.FINDINGS;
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
