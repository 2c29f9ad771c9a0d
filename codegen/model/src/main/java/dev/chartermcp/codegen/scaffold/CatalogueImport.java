package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.description.MalformedDescriptionException;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.ManifestCheck;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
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
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Writes a new catalogue from an API description.
 *
 * @param location the file or URL of a {@link Description}
 * @param parent the folder of contracts. If it is itself called {@code name}, it becomes the catalogue
 */
public record CatalogueImport(String location, String name, Path parent, Choice choice) {
    /**
     * Tells {@code out} what was written and left out, and every finding.
     *
     * @return the catalogue in its new folder, if it was written and passes lint
     * @throws MisuseException before anything is written, if the name, file, folder or a pattern cannot be used
     */
    public Optional<CatalogueContract> run(PrintWriter out, Progress progress) throws IOException {
        Path folder = target();

        Description description;
        try {
            description = Description.read(location);
        } catch (MalformedDescriptionException e) {
            out.println(e.getMessage());
            return Optional.empty();
        }
        Path scratch = Files.createTempDirectory("charter-import");
        try {
            Import draft = Import.draft(description, choice, scratch.resolve(name), progress);
            draft.skipped()
                    .forEach((operation, reason) ->
                            out.println(Diagnostic.oneLine("skipped " + operation + ": " + reason)));
            draft.notes().forEach(note -> out.println(Diagnostic.oneLine("note: " + note)));
            if (draft.result().catalogues().isEmpty()) {
                out.println("No operation can be made a tool, so nothing was written.");
                return Optional.empty();
            }
            Files.write(
                    scratch.resolve(name).resolve(MergeBase.FILE),
                    MergeBase.of(draft.result().catalogues().get(0)).bytes());
            FileUtils.copyDirectory(scratch.resolve(name).toFile(), folder.toFile());
            if (!folder.equals(parent)) {
                addMetaSchemas();
            }
            summarise(draft, description, folder, out);
            if (!draft.result().isClean()) {
                out.println(Lint.of(folder).report());
                return Optional.empty();
            }
            return CatalogueLoader.loadAll(folder, new Findings()).stream().findFirst();
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    /** Throws a {@link MisuseException} if no catalogue may be called {@code name}. */
    public static void checkName(String name) {
        if (!MetaSchema.CATALOGUE.allowsName(name) || ManifestCheck.ROUTES.contains(name)) {
            throw new MisuseException(
                    "--name must be up to 40 lower-case letters, digits and hyphens, starting with a letter, and none of %s."
                            .formatted(new TreeSet<>(ManifestCheck.ROUTES)));
        }
    }

    private Path target() {
        checkName(name);
        Path folder = Folders.nameOf(parent).equals(name) ? parent : parent.resolve(name);
        if (Files.isRegularFile(folder) || !Folders.list(folder).isEmpty()) {
            throw new MisuseException(folder + " already exists. Move it away, or choose another --name.");
        }
        refuseTakenNames(folder.toAbsolutePath().normalize().resolveSibling(""));
        return folder;
    }

    /** One server serves all the catalogues in {@code contracts}, from one set of variables and routes. */
    private void refuseTakenNames(Path contracts) {
        ServerSettings server = ServerSettings.around(contracts);
        List<String> settings = server.claimedBy(CatalogueLoader.defaultManifest(name));
        settings.stream().filter(server.names()::contains).findFirst().ifPresent(setting -> {
            throw taken(setting, "one of the server's own settings");
        });
        for (Catalogue other : CatalogueLoader.manifestsIn(contracts)) {
            Stream.concat(server.claimedBy(other).stream(), Stream.of(other.modeSetting()))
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

    private static void summarise(Import draft, Description description, Path folder, PrintWriter out) {
        CatalogueContract catalogue = draft.result().catalogues().get(0);
        BackendContract backend = catalogue.manifest().backend();
        out.printf(
                "Wrote %d %s to %s, and skipped %d.%n",
                catalogue.tools().size(),
                catalogue.tools().size() == 1 ? "tool" : "tools",
                folder,
                draft.skipped().size());

        String server = description.servers().stream().findFirst().orElse("");
        out.println(Diagnostic.oneLine("To serve it, set %s%s and, unless the API is open, %s."
                .formatted(
                        backend.urlSetting(),
                        server.isEmpty() ? "" : " (the document says " + server + ")",
                        backend.credentialSetting())));
    }
}
