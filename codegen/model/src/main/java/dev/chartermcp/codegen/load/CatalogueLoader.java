package dev.chartermcp.codegen.load;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.FeatureFiles;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads one catalogue. A file too broken to have a meaning is reported and left out, and the rest are still read. */
public final class CatalogueLoader {
    private final Path folder;
    private final Findings findings;
    private final References references;
    private final Resolver resolver;

    /** Not by position, which a YAML mapping shares with its first field. */
    private final IdentityHashMap<Source, Source> checked = new IdentityHashMap<>();

    /** For the catalogue in {@code folder}. It reads each file once, so it does not see later changes to one. */
    public CatalogueLoader(Path folder, Findings findings) {
        this.folder = folder;
        this.findings = findings;
        references = new References(folder, findings);
        resolver = new Resolver(references, findings, this::checked);
    }

    /** {@code directory} itself if it is a catalogue, or else the catalogues in it. */
    public static List<Path> foldersIn(Path directory) {
        return isCatalogue(directory)
                ? List.of(directory)
                : Folders.list(directory).stream()
                        .filter(CatalogueLoader::isCatalogue)
                        .toList();
    }

    /** Refuses a path that holds no contracts, so that a typing slip is never reported as clean. */
    public static Path requireCatalogues(Path directory) {
        if (foldersIn(directory).isEmpty()) {
            throw new MisuseException(
                    Files.isDirectory(directory)
                            ? "There is no catalogue.yaml in %s, nor in a folder directly inside it."
                                    .formatted(directory)
                            : "%s is not a folder.".formatted(directory));
        }
        return directory;
    }

    public static List<CatalogueContract> loadAll(Path directory, Findings findings) {
        return foldersIn(directory).stream()
                .flatMap(folder -> new CatalogueLoader(folder, findings).load().stream())
                .toList();
    }

    /** What each readable catalogue.yaml in {@code directory} declares. No other file is read. */
    public static List<Catalogue> manifestsIn(Path directory) {
        return foldersIn(directory).stream()
                .flatMap(folder -> new CatalogueLoader(folder, new Findings()).manifestFile().stream())
                .map(file -> manifest(file.value()))
                .toList();
    }

    /** The manifest of a catalogue that declares only its name. */
    public static Catalogue defaultManifest(String name) {
        return manifest(Json.object().put("name", name));
    }

    private static boolean isCatalogue(Path folder) {
        return Stream.of(CatalogueContract.MANIFEST_FILE, CatalogueContract.OPENAPI_FILE, "tools")
                .anyMatch(name -> Files.exists(folder.resolve(name)));
    }

    /** Empty if its catalogue.yaml is unusable. */
    public Optional<CatalogueContract> load() {
        references.checkLinks();
        Optional<Source> source = manifestFile();
        Optional<Catalogue> manifest = source.map(file -> manifest(file.value()));
        Optional<Source> openApi = references.file(folder.resolve(CatalogueContract.OPENAPI_FILE));
        OperationLoader backend = new OperationLoader(
                references,
                resolver,
                manifest.map(CatalogueContract::identityHeadersOf).orElse(List.of()),
                findings);
        Optional<List<OperationContract>> operations = openApi.map(backend::operations);

        List<Schema> shapes = new ArrayList<>();
        files("shapes")
                .forEach(file -> shapes.add(resolver.resolve(
                        file, Names.type(Folders.stemOf(file.at().file())))));
        openApi.ifPresent(file -> shapes.addAll(backend.components(file)));
        List<ToolContract> tools = tools(manifest, operations);
        List<NodeContract> nodes = files("nodes")
                .filter(file -> isUsable(file, MetaSchema.NODE, "type"))
                .map(file -> new NodeContract(
                        file, root(file.get("configSchema"), file.get("type").text() + " Config")))
                .toList();
        FeatureFiles features = new FeatureFiles(
                features("resources", MetaSchema.RESOURCE, Features.Resource.class),
                features("prompts", MetaSchema.PROMPT, Features.Prompt.class),
                features("completions", MetaSchema.COMPLETION, Features.Completion.class),
                features("tasks", MetaSchema.TASK, Features.Task.class),
                new ViewLoader(folder, references, findings)
                        .load(manifest.map(Catalogue::name).orElse("")));
        return manifest.map(found -> new CatalogueContract(
                folder,
                source.orElseThrow(),
                found,
                tools,
                nodes,
                operations.orElse(List.of()),
                List.copyOf(shapes),
                features,
                references));
    }

    /** {@code loaded}, which this loader gave, with the tools that have been written since. */
    public CatalogueContract withNewTools(CatalogueContract loaded) {
        return new CatalogueContract(
                folder,
                loaded.source(),
                loaded.manifest(),
                tools(Optional.of(loaded.manifest()), Optional.of(loaded.operations())),
                loaded.nodes(),
                loaded.operations(),
                loaded.shapes(),
                loaded.features(),
                references);
    }

    private List<ToolContract> tools(Optional<Catalogue> manifest, Optional<List<OperationContract>> operations) {
        List<String> modes = manifest.map(CatalogueContract::listedModesOf).orElse(List.of());
        List<String> toolsets = manifest.map(CatalogueContract::toolsetNamesOf).orElse(List.of());
        Optional<Map<String, OperationContract>> byId =
                operations.map(all -> Maps.uniqueIndex(all, OperationContract::id));
        return files("tools")
                .filter(file -> isUsable(file, MetaSchema.TOOL, "name"))
                .map(file -> tool(file, modes, byId))
                .sorted(Comparator.<ToolContract>comparingInt(tool -> toolsets.indexOf(tool.toolset()))
                        .thenComparing(ToolContract::name))
                .toList();
    }

    private Optional<Source> manifestFile() {
        return references
                .file(folder.resolve(CatalogueContract.MANIFEST_FILE))
                .filter(file -> MetaSchema.CATALOGUE.check(file, findings));
    }

    static Catalogue manifest(JsonNode written) {
        ObjectNode filled = MetaSchema.CATALOGUE.withDefaults(written).asObject();
        String prefix = Catalogue.settingPrefix(written.path("name").asString());
        ObjectNode backend = filled.path("backend").asObject();
        Map.of("urlSetting", "URL", "credentialSetting", "TOKEN", "authHeaderSetting", "AUTH_HEADER")
                .forEach((key, suffix) -> backend.putIfAbsent(key, backend.stringNode(prefix + suffix)));
        backend.putArray("operations");
        filled.putArray("apis");
        filled.putArray("tools");
        filled.set("features", Json.MAPPER.valueToTree(Features.NONE));
        return Json.MAPPER.treeToValue(filled, Catalogue.class);
    }

    private ToolContract tool(Source file, List<String> allModes, Optional<Map<String, OperationContract>> operations) {
        String name = file.get("name").text();
        Schema input = FileSchema.expanded(root(file.get("inputSchema"), name + " Input"));
        Schema output = file.has("outputSchema") ? output(root(file.get("outputSchema"), name + " Output")) : null;
        List<String> modes = file.has("modes") ? file.get("modes").texts() : allModes;
        ToolContract written = new ToolContract(file, modes, input, output, null);
        return operations
                .filter(all -> written.isBound())
                .flatMap(all -> Binder.bind(written, all, findings))
                .orElse(written);
    }

    private static Schema output(Schema written) {
        return written.marked(Direction.ALL_OPTIONAL) ? Direction.requiringNothing(written) : written;
    }

    private <T> List<FeatureFiles.File<T>> features(String subfolder, MetaSchema meta, Class<T> type) {
        List<Source> files = files(subfolder).toList();
        files.forEach(file -> checkName(file, "name"));
        return files.stream()
                .filter(file -> meta.check(file, findings))
                .map(file ->
                        new FeatureFiles.File<>(file, Json.MAPPER.treeToValue(meta.withDefaults(file.value()), type)))
                .toList();
    }

    /** Drops a malformed keyword once it is reported, so that no rule trips on it. The resolver copes with those it walks. */
    private Source checked(Source schema) {
        return checked.computeIfAbsent(
                schema,
                unused -> MetaSchema.SCHEMA.check(schema, findings)
                        ? schema
                        : schema.keeping((keyword, value) -> Set.of("type", "properties")
                                        .contains(keyword)
                                || MetaSchema.SCHEMA.accepts(Json.object().set(keyword, value))));
    }

    private Schema root(Source schema, String name) {
        return resolver.resolve(schema, Names.type(name)).named(Names.type(name));
    }

    /** Checks the file, and says whether enough of it is there for the other rules to say something true. */
    private boolean isUsable(Source file, MetaSchema meta, String nameKey) {
        meta.check(file, findings);
        checkName(file, nameKey);
        return file.get(nameKey).value().isString()
                && file.get(meta == MetaSchema.TOOL ? "inputSchema" : "configSchema")
                        .value()
                        .isObject();
    }

    private void checkName(Source file, String nameKey) {
        Source name = file.get(nameKey);
        if (name.value().isString()
                && !name.text().equals(Folders.stemOf(file.at().file()))) {
            findings.add(
                    name.at(),
                    Rule.LAYOUT,
                    "The %s \"%s\" differs from the file's name.".formatted(nameKey, name.text()),
                    "Call the file %s.json, or correct the %s.".formatted(name.text(), nameKey));
        }
    }

    private Stream<Source> files(String subfolder) {
        return Folders.list(folder.resolve(subfolder)).stream().flatMap(file -> {
            if (Folders.nameOf(file).endsWith(".json") && Files.isRegularFile(file)) {
                return references.file(file).stream();
            }
            findings.add(
                    Location.startOf(file),
                    Rule.LAYOUT,
                    "Only .json files in %s/ are read.".formatted(subfolder),
                    "Rename it, or move it away.");
            return Stream.empty();
        });
    }
}
