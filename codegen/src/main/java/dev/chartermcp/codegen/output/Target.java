package dev.chartermcp.codegen.output;

import dev.chartermcp.codegen.java.JavaEmitter;
import dev.chartermcp.codegen.java.Sources;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.spi.CatalogueModule;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one Maven module has generated for it. */
public enum Target {
    API,
    MODULES,
    NODES;

    private static final String SOURCES = "generated-sources/charter/";
    private static final String RESOURCES = "classes/";

    /** The text of each file, by its path under the module's build directory. */
    public SortedMap<String, String> files(List<CatalogueContract> catalogues) {
        SortedMap<String, String> files = new TreeMap<>();
        Sources sources = new Sources();
        for (CatalogueContract catalogue : catalogues) {
            switch (this) {
                case API -> {
                    JavaEmitter.api(catalogue, sources);
                    files.put(
                            RESOURCES + Catalogue.resourceName(catalogue.name()),
                            JsonText.of(ResolvedCatalogue.of(catalogue)));
                    files.put(
                            RESOURCES + Features.resourceName(catalogue.name()),
                            JsonText.of(catalogue.features().resolved()));
                }
                case MODULES ->
                    files.merge(
                            RESOURCES + "META-INF/services/" + CatalogueModule.class.getName(),
                            JavaEmitter.module(catalogue, sources) + "\n",
                            String::concat);
                case NODES -> {
                    if (!catalogue.nodes().isEmpty()) {
                        JavaEmitter.nodeTypes(catalogue.nodes(), sources);
                        files.put(
                                RESOURCES + "META-INF/charter/" + catalogue.name() + "/nodes.json",
                                JsonText.of(catalogue.nodes().stream()
                                        .map(NodeContract::toJson)
                                        .toList()));
                    }
                }
            }
        }
        sources.files().forEach((path, text) -> files.put(SOURCES + path, text));
        return files;
    }
}
