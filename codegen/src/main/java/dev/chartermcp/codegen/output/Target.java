package dev.chartermcp.codegen.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.java.JavaEmitter;
import dev.chartermcp.codegen.java.Sources;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.publish.Archive;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.spi.CatalogueModule;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** What one Maven module has generated for it. */
public enum Target {
    API,
    MODULES,
    NODES,
    ARCHIVE;

    private static final String SOURCES = "generated-sources/charter/";
    private static final String RESOURCES = "classes/";
    private static final String NPM = "npm/";

    /** The content of each file, by its path under the module's build directory. */
    public SortedMap<String, byte[]> files(List<CatalogueContract> catalogues, String version) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        BiConsumer<String, String> add = (path, text) -> files.put(path, text.getBytes(UTF_8));
        Sources sources = new Sources();
        switch (this) {
            case API ->
                catalogues.forEach(catalogue -> {
                    JavaEmitter.api(catalogue, sources);
                    add.accept(
                            RESOURCES + Catalogue.resourceName(catalogue.name()),
                            JsonText.of(ResolvedCatalogue.of(catalogue)));
                    add.accept(
                            RESOURCES + Features.resourceName(catalogue.name()),
                            JsonText.of(catalogue.features().resolved()));
                });
            case MODULES ->
                add.accept(
                        RESOURCES + "META-INF/services/" + CatalogueModule.class.getName(),
                        catalogues.stream()
                                .map(catalogue -> JavaEmitter.module(catalogue, sources) + "\n")
                                .collect(joining()));
            case NODES ->
                catalogues.stream()
                        .filter(catalogue -> !catalogue.nodes().isEmpty())
                        .forEach(catalogue -> {
                            JavaEmitter.nodeTypes(catalogue.nodes(), sources);
                            add.accept(
                                    RESOURCES + "META-INF/charter/" + catalogue.name() + "/nodes.json",
                                    JsonText.of(catalogue.nodes().stream()
                                            .map(NodeContract::toJson)
                                            .toList()));
                        });
            case ARCHIVE -> {
                Archive.of(catalogues, version)
                        .forEach((path, text) -> add.accept(RESOURCES + Archive.ROOT + path, text));
                NpmPackage.of(catalogues, version).forEach((path, text) -> add.accept(NPM + path, text));
                for (Map.Entry<String, Path> written :
                        Archive.sources(catalogues).entrySet()) {
                    files.put(RESOURCES + Archive.ROOT + written.getKey(), Files.readAllBytes(written.getValue()));
                }
            }
        }
        sources.files().forEach((path, text) -> add.accept(SOURCES + path, text));
        return files;
    }
}
