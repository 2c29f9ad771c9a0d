package dev.chartermcp.codegen.archive;

import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.View;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The files of the published contracts, which the server also serves. Every schema in it stands alone. */
public final class Archive {
    /** Where the archive's files are in its jar. */
    public static final String ROOT = "META-INF/charter/contracts/";

    /** Where, among them, the contracts are as written. */
    public static final String SOURCES = "source/";

    private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";

    private Archive() {}

    /** The text of each file, by its path under {@link #ROOT}. */
    public static SortedMap<String, String> of(List<CatalogueContract> catalogues, String version) {
        SortedMap<String, String> files = new TreeMap<>();
        ObjectNode index = Json.object().put("version", version);
        for (MetaSchema meta : MetaSchema.values()) {
            files.put("meta/" + meta.fileName(), meta.text());
            index.withArrayProperty("meta").add("meta/" + meta.fileName());
        }
        for (CatalogueContract catalogue : catalogues) {
            filesOf(catalogue)
                    .forEach((path, content) -> files.put(catalogue.name() + "/" + path, JsonText.of(content)));
            index.withArrayProperty("catalogues").add(catalogue.name() + "/index.json");
        }
        files.put("index.json", JsonText.of(index));
        return files;
    }

    /** One catalogue's files, by their path in its folder, not yet written out. As text they can be far larger. */
    public static SortedMap<String, Object> filesOf(CatalogueContract catalogue) {
        SortedMap<String, Object> bundled = bundle(catalogue);
        ObjectNode own = Json.object()
                .put("name", catalogue.name())
                .put("title", catalogue.manifest().title())
                .put("version", catalogue.manifest().version());
        bundled.keySet().forEach(own.putArray("files")::add);
        bundled.put("index.json", own);
        return bundled;
    }

    /** The result of {@code tools/list} with every toolset on, by file name. */
    public static Map<String, JsonNode> toolLists(CatalogueContract catalogue) {
        Map<String, JsonNode> lists = new LinkedHashMap<>();
        List<View> views = catalogue.features().resolved().views();
        for (String mode : catalogue.listedModes()) {
            ObjectNode list = Json.object();
            ArrayNode tools = list.putArray("tools");
            catalogue.toolsIn(mode).forEach(tool -> tools.add(View.linked(tool.listing(mode), views)));
            lists.put(mode.isEmpty() ? "tools-list.json" : "tools-list." + mode + ".json", list);
        }
        return lists;
    }

    /** The contract files as written, by their path under {@link #ROOT}. They are what {@code diff} reads. */
    public static Map<String, Path> sources(List<CatalogueContract> catalogues) {
        Map<String, Path> sources = new TreeMap<>();
        catalogues.forEach(catalogue -> Folders.filesUnder(catalogue.folder())
                .forEach(file -> sources.put(
                        SOURCES + catalogue.name() + "/" + Folders.pathIn(catalogue.folder(), file), file)));
        return sources;
    }

    /** A tool's {@code input} schema and, if it has one, its {@code output} schema. */
    public static Map<String, JsonNode> schemasOf(CatalogueContract catalogue, ToolContract tool) {
        Map<String, JsonNode> schemas = new TreeMap<>();
        schemas.put("input", standalone(catalogue, "tools/" + tool.name() + "/input", tool.enforcedInput()));
        tool.enforcedOutput()
                .ifPresent(output ->
                        schemas.put("output", standalone(catalogue, "tools/" + tool.name() + "/output", output)));
        return schemas;
    }

    /** The id is a URN, so it is the same in every release and on every host. */
    private static JsonNode standalone(CatalogueContract catalogue, String path, Schema schema) {
        String id = "urn:charter:" + catalogue.name() + ":" + path.replace('/', ':');
        return Json.object().put("$schema", DIALECT).put("$id", id).setAll(schema.toJson());
    }

    private static SortedMap<String, Object> bundle(CatalogueContract catalogue) {
        SortedMap<String, Object> files = new TreeMap<>(toolLists(catalogue));
        BiConsumer<String, Schema> addSchema =
                (path, schema) -> files.put(path + ".schema.json", standalone(catalogue, path, schema));
        catalogue
                .tools()
                .forEach(tool -> schemasOf(catalogue, tool)
                        .forEach((side, schema) ->
                                files.put("tools/" + tool.name() + "/" + side + ".schema.json", schema)));
        catalogue.shapes().forEach(shape -> addSchema.accept("shapes/" + shape.name(), shape));
        catalogue.nodes().forEach(node -> addSchema.accept("nodes/" + node.type() + "/config", node.enforcedConfig()));
        if (!catalogue.nodes().isEmpty()) {
            files.put(
                    "nodes.json",
                    catalogue.nodes().stream().map(NodeContract::toJson).toList());
        }
        catalogue.features().resolved().views().forEach(view -> files.put("views/" + view.name() + ".json", view));
        files.put("openapi.json", BundledOpenApi.of(catalogue));
        return files;
    }
}
