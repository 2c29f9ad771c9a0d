package dev.chartermcp.codegen.output;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a build does with a folder of contracts. A step that cannot go on throws a {@link MisuseException} with all the
 * findings, and has written nothing. One whose inputs are unchanged does no work.
 *
 * @param settingsFile describes the project's own variables, if it has any
 * @param directory the build directory
 * @param classes the root of the class path that is being built
 */
public record BuildSteps(Path contracts, @Nullable Path settingsFile, Path directory, Path classes) {
    /** The catalogues, if they pass. */
    public List<CatalogueContract> lint() {
        return Lint.of(CatalogueLoader.requireCatalogues(contracts), settings()).requireClean();
    }

    /** Writes {@link GeneratedFiles#api}. */
    public void generate(Packages packages, boolean settingsPage) throws IOException {
        BuildDirectory output = new BuildDirectory(directory, classes, "generate");
        String generator = generatorDigest();
        String digest = digest(generator, packages.root(), settingsPage);
        if (!output.isMadeFrom(digest)) {
            output.replace(digest, GeneratedFiles.api(lint(), packages, settingsPage ? settings() : null, generator));
        }
    }

    /** Writes {@link GeneratedFiles#archive}. */
    public void archive(NpmPackage npm) throws IOException {
        BuildDirectory output = new BuildDirectory(directory, classes, "archive");
        String digest = digest(generatorDigest(), npm);
        if (!output.isMadeFrom(digest)) {
            output.replace(digest, GeneratedFiles.archive(lint(), npm));
        }
    }

    private ServerSettings settings() {
        return settingsFile == null ? ServerSettings.RUNTIME : ServerSettings.RUNTIME.and(settingsFile);
    }

    private String digest(Object... options) throws IOException {
        List<Path> inputs = Stream.concat(
                        CatalogueLoader.foldersIn(contracts).stream(), Stream.ofNullable(settingsFile))
                .toList();
        return Json.MAPPER.writeValueAsString(options) + BuildDirectory.digest(inputs);
    }

    private static String generatorDigest() throws IOException {
        List<Path> modules = new ArrayList<>();
        for (Class<?> part : List.of(BuildSteps.class, Lint.class, Catalogue.class, Json.class)) {
            try {
                modules.add(Path.of(
                        part.getProtectionDomain().getCodeSource().getLocation().toURI()));
            } catch (URISyntaxException e) {
                throw new IOException(e);
            }
        }
        return BuildDirectory.digest(modules);
    }
}
