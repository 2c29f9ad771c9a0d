package dev.chartermcp.codegen.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.java.JavaEmitter;
import dev.chartermcp.codegen.java.Sources;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.openapi.BackendsDocument;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.reference.SettingsReference;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The content of each file that the build writes, by its path under the build directory. */
public final class GeneratedFiles {
    /** The root of the Java sources. */
    public static final String SOURCES = "generated-sources/charter/";

    /** What openapi-generator-maven-plugin reads. */
    public static final String BACKENDS = "charter/backends.openapi.json";

    static final String RESOURCES = "classes/";
    private static final String NPM = "npm/";

    private final SortedMap<String, byte[]> files = new TreeMap<>();

    private GeneratedFiles() {}

    /**
     * What a server is built from.
     *
     * @param settings for the page of settings; null to write none
     */
    public static SortedMap<String, byte[]> api(
            List<CatalogueContract> catalogues,
            Packages packages,
            @Nullable ServerSettings settings,
            String generatorDigest) {
        GeneratedFiles api = new GeneratedFiles();
        Sources sources = new Sources();
        ObjectNode index = Json.object();
        for (CatalogueContract catalogue : catalogues) {
            JavaEmitter.api(catalogue, packages, sources);
            api.add(RESOURCES + Catalogue.resourceName(catalogue.name()), JsonText.of(ResolvedCatalogue.of(catalogue)));
            ObjectNode interfaces = index.putObject(catalogue.name());
            catalogue
                    .unboundTools()
                    .forEach(tool -> interfaces.put(tool.name(), packages.toolInterface(catalogue, tool)));
            if (!catalogue.nodes().isEmpty()) {
                JavaEmitter.nodeTypes(catalogue.nodes(), packages, sources);
                api.add(
                        RESOURCES + "META-INF/charter/" + catalogue.name() + "/nodes.json",
                        JsonText.of(catalogue.nodes().stream()
                                .map(NodeContract::toJson)
                                .toList()));
            }
        }
        sources.files().forEach((path, text) -> api.add(SOURCES + path, text));
        api.add(RESOURCES + CatalogueIndex.CATALOGUES, JsonText.of(index));
        api.add(BACKENDS, BackendsDocument.of(catalogues, packages, generatorDigest));
        if (settings != null) {
            api.add(RESOURCES + CatalogueIndex.SETTINGS, new SettingsReference(settings, catalogues).markdown());
        }
        return api.files;
    }

    /** The published contracts, and their npm package, which has all but the files as written. */
    public static SortedMap<String, byte[]> archive(List<CatalogueContract> catalogues, NpmPackage npm)
            throws IOException {
        GeneratedFiles archive = new GeneratedFiles();
        Archive.of(catalogues, npm.version()).forEach((path, text) -> {
            archive.add(RESOURCES + Archive.ROOT + path, text);
            archive.add(NPM + path, text);
        });
        npm.filesFor(catalogues).forEach((path, text) -> archive.add(NPM + path, text));
        for (Map.Entry<String, Path> written : Archive.sources(catalogues).entrySet()) {
            archive.files.put(RESOURCES + Archive.ROOT + written.getKey(), Files.readAllBytes(written.getValue()));
        }
        return archive.files;
    }

    private void add(String path, String text) {
        files.put(path, text.getBytes(UTF_8));
    }
}
