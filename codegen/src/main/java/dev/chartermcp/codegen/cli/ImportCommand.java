package dev.chartermcp.codegen.cli;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.ManifestCheck;
import dev.chartermcp.codegen.lint.SettingNames;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.text.TextFiles;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Drafts a catalogue from an OpenAPI 3.0 or 3.1 file, with a bound tool for each operation.")
final class ImportCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(
            paramLabel = "OPENAPI",
            description = "A JSON or YAML file. It may refer to others in or under its folder.")
    Path file;

    @Option(names = "--name", required = true, paramLabel = "N", description = "The catalogue's name, as in /mcp/N.")
    String name;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            defaultValue = "contracts",
            description =
                    "The catalogue is written to DIR/N, or to DIR if that is called N. By default, ${DEFAULT-VALUE}.")
    Path parent;

    @Override
    public Integer call() throws IOException {
        Path folder = target();
        PrintWriter out = command.commandLine().getOut();
        Findings findings = new Findings();
        Path real = file.toRealPath();
        References references = new References(requireNonNull(real.getParent()), findings);
        Optional<Source> document = references.file(real);
        List<Diagnostic> unreadable = findings.drain();
        if (document.isEmpty() || !unreadable.isEmpty()) {
            out.println(Diagnostic.report(unreadable));
            return Cli.FINDINGS;
        }
        if (!document.get().get("openapi").text().matches("3\\.[01](\\..*)?")) {
            throw new MisuseException(
                    file + " is not OpenAPI 3.0 or 3.1: it has no such \"openapi\" field. Convert Swagger 2.0 first.");
        }
        Path scratch = Files.createTempDirectory("charter-import");
        try {
            Import draft = Import.draft(document.get(), references, findings, scratch.resolve(name));
            draft.skipped()
                    .forEach((operation, reason) ->
                            out.println(Diagnostic.oneLine("skipped " + operation + ": " + reason)));
            draft.notes().forEach(note -> out.println(Diagnostic.oneLine("note: " + note)));
            if (draft.result().catalogues().isEmpty()) {
                out.println("No operation can be made a tool, so nothing was written.");
                return Cli.FINDINGS;
            }
            FileUtils.copyDirectory(scratch.resolve(name).toFile(), folder.toFile());
            if (!folder.equals(parent)) {
                addMetaSchemas();
            }
            summarise(draft, document.get(), folder, out);
            return draft.result().isClean() ? Cli.CLEAN : Cli.report(Lint.of(folder), out);
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    private Path target() {
        if (!MetaSchema.CATALOGUE.allowsName(name) || ManifestCheck.ROUTES.contains(name)) {
            throw new MisuseException(
                    "--name must be up to 40 lower-case letters, digits and hyphens, starting with a letter, and none of %s."
                            .formatted(new TreeSet<>(ManifestCheck.ROUTES)));
        }
        if (!Files.isRegularFile(file)) {
            throw new MisuseException(file + " is not a file. Nothing is fetched, so download a URL first.");
        }
        Path folder = Folders.nameOf(parent).equals(name) ? parent : parent.resolve(name);
        if (Files.isRegularFile(folder) || !Folders.list(folder).isEmpty()) {
            throw new MisuseException(folder + " already exists. Move it away, or choose another --name.");
        }
        refuseTakenNames(folder.toAbsolutePath().normalize().resolveSibling(""));
        return folder;
    }

    /** One server serves all the catalogues in {@code contracts}, from one set of variables and routes. */
    private void refuseTakenNames(Path contracts) {
        List<String> settings = SettingNames.of(CatalogueLoader.defaultManifest(name));
        settings.stream().filter(SettingNames::isTheServers).findFirst().ifPresent(setting -> {
            throw taken(setting, "one of the server's own settings");
        });
        for (Catalogue other : CatalogueLoader.manifestsIn(contracts)) {
            SettingNames.of(other).stream()
                    .filter(settings::contains)
                    .findFirst()
                    .ifPresent(setting -> {
                        throw taken(setting, "a setting of the catalogue " + other.name());
                    });
            if (other.endpoints().contains(name)) {
                throw taken("/mcp/" + name, "an endpoint of the catalogue " + other.name());
            }
        }
    }

    private MisuseException taken(String claimed, String owner) {
        return new MisuseException("A catalogue called %s would claim %s, which is %s. Choose another --name."
                .formatted(name, claimed, owner));
    }

    /** The drafts name them, for editors, and outside a checkout they are not there yet. */
    private void addMetaSchemas() throws IOException {
        Path meta = parent.resolve("meta");
        if (!Files.exists(meta)) {
            for (MetaSchema schema : MetaSchema.values()) {
                TextFiles.writeIfChanged(meta.resolve(schema.fileName()), schema.text());
            }
        }
    }

    private static void summarise(Import draft, Source document, Path folder, PrintWriter out) {
        CatalogueContract catalogue = draft.result().catalogues().get(0);
        BackendContract backend = catalogue.manifest().backend();
        out.printf(
                "Wrote %d %s to %s, and skipped %d.%n",
                catalogue.tools().size(),
                catalogue.tools().size() == 1 ? "tool" : "tools",
                folder,
                draft.skipped().size());
        String server = document.find("servers[0].url").text();
        out.println(Diagnostic.oneLine("To serve it, build, and set %s%s and %s."
                .formatted(
                        backend.urlSetting(),
                        server.isEmpty() ? "" : " (the document says " + server + ")",
                        backend.credentialSetting())));
        document.find("components.securitySchemes").fields().values().stream()
                .filter(scheme -> scheme.get("type").text().equals("apiKey")
                        && scheme.get("in").text().equals("header"))
                .forEach(scheme -> out.println(Diagnostic.oneLine("If the credential is an API key, also set %s=%s."
                        .formatted(
                                backend.authHeaderSetting(), scheme.get("name").text()))));
    }
}
