package dev.chartermcp.codegen.archive;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A backend's OpenAPI as one document: the shapes that it uses become its components. */
final class BundledOpenApi {
    private final References references;
    private final Path file;
    private final Map<Path, String> componentOf = new HashMap<>();
    private final Set<String> taken;
    private final ObjectNode shapes = Json.object();

    private BundledOpenApi(References references, Path file, Source document) {
        this.references = references;
        this.file = file;
        taken = new HashSet<>(document.find("components.schemas").fields().keySet());
    }

    static JsonNode of(CatalogueContract catalogue) {
        References references = catalogue.references();
        Path file = catalogue.folder().resolve(CatalogueContract.OPENAPI_FILE).normalize();
        Source document = references.file(file).orElseThrow();
        BundledOpenApi bundle = new BundledOpenApi(references, file, document);
        ObjectNode bundled = bundle.copy(document).asObject();
        bundled.withObject("/components/schemas").setAll(bundle.shapes);
        return bundled;
    }

    private JsonNode copy(Source source) {
        if (!source.value().isObject()) {
            return source.value().isArray()
                    ? Json.array()
                            .addAll(source.elements().stream().map(this::copy).toList())
                    : source.value();
        }
        ObjectNode object = Json.object().setAll(source.mapFields(this::copy));
        Optional<References.Target> target =
                source.get("$ref").value().isString() ? references.target(source.get("$ref")) : Optional.empty();
        if (target.isEmpty()) {
            return object;
        }
        if (source.fields().keySet().stream().allMatch(Set.of("$ref", "$schema", "description")::contains)) {
            return object.put("$ref", pointerTo(target.get()));
        }
        // Here a keyword beside a reference overrides the target's, where other readers would apply both.
        return copy(target.get().source())
                .asObject()
                .setAll(object.without("$ref"))
                .without("$schema");
    }

    private String pointerTo(References.Target target) {
        Path home = target.source().at().file();
        String within = target.steps().stream()
                .map(step -> "/" + step.replace("~", "~0").replace("/", "~1"))
                .collect(joining());
        return home.equals(file) ? "#" + within : "#/components/schemas/" + component(home) + within;
    }

    private String component(Path home) {
        String name = componentOf.get(home);
        if (name == null) {
            name = Stream.iterate(Names.type(Folders.stemOf(home)), each -> each + "Shape")
                    .filter(taken::add)
                    .findFirst()
                    .orElseThrow();
            componentOf.put(home, name);
            shapes.set(
                    name, copy(references.file(home).orElseThrow()).asObject().without(List.of("$schema", "$id")));
        }
        return name;
    }
}
