package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One entry under {@code apis} in catalogue.yaml. It stands for a catalogue of its own, which the usual rules check and compare.
 *
 * @param whole the catalogue as its files describe it
 */
public record ApiVariant(CatalogueContract whole, Source written) {
    public static List<ApiVariant> of(CatalogueContract whole) {
        return whole.source().get("apis").elements().stream()
                .map(written -> new ApiVariant(whole, written))
                .toList();
    }

    public String name() {
        return written.get("name").text();
    }

    /** Empty if its keys under {@code backend} are malformed, which is reported. */
    public Optional<CatalogueContract> load(Findings findings) {
        Source source = manifest();
        if (!MetaSchema.CATALOGUE.check(source, findings)) {
            return Optional.empty();
        }
        List<OperationContract> operations = whole.operations().stream()
                .filter(operation -> offers(operation.id()))
                .map(operation -> operation.withRequest(pathOf(operation), operation.parameters(), operation.body()))
                .toList();
        List<ToolContract> tools = whole.tools().stream()
                .filter(tool -> !lists("withoutTools", tool.name()))
                .filter(tool -> tool.binding() == null || offers(tool.binding().operationId()))
                .map(this::withoutArguments)
                .toList();
        return Optional.of(new CatalogueContract(
                whole.folder(),
                source,
                CatalogueLoader.manifest(source.value()),
                tools,
                whole.nodes(),
                operations,
                whole.shapes(),
                whole.features(),
                whole.references()));
    }

    /** Each of its keys under {@code backend} replaces the catalogue's, and null takes that away. */
    private Source manifest() {
        Source manifest = whole.source().without("apis").with("tenancy", written.get("tenancy"));
        Map<String, Source> backend =
                new LinkedHashMap<>(manifest.get("backend").fields());
        backend.putAll(written.get("backend").fields());
        backend.values().removeIf(key -> key.value().isNull());
        return manifest.with("backend", Source.object(backend, written.at()));
    }

    private boolean offers(String operation) {
        return !written.has("operations") || lists("operations", operation);
    }

    private boolean lists(String key, String name) {
        return written.get(key).texts().contains(name);
    }

    private String pathOf(OperationContract operation) {
        String from = written.find("pathPrefix.from").text();
        return operation.path().startsWith(from)
                ? written.find("pathPrefix.to").text() + operation.path().substring(from.length())
                : operation.path();
    }

    private ToolContract withoutArguments(ToolContract tool) {
        Schema input = tool.input();
        for (Source path : written.get("withoutArguments").get(tool.name()).elements()) {
            input = without(input, List.of(path.text().split("\\.", -1)));
        }
        return input.equals(tool.input())
                ? tool
                : new ToolContract(tool.source(), tool.modes(), input, tool.output(), tool.binding());
    }

    /** A path passes through lists. */
    private static Schema without(Schema schema, List<String> path) {
        if (schema.has(Applicator.ITEMS)) {
            return schema.mapParts((applicator, part) -> applicator == Applicator.ITEMS ? without(part, path) : part);
        }
        if (!schema.properties().containsKey(path.get(0))) {
            return schema;
        }
        Map<String, Schema> properties = new LinkedHashMap<>(schema.properties());
        properties.computeIfPresent(
                path.get(0),
                (name, property) -> path.size() == 1 ? null : without(property, path.subList(1, path.size())));
        return schema.with(Applicator.PROPERTIES, properties);
    }
}
