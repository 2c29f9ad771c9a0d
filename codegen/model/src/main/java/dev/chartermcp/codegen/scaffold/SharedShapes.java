package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.common.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Writes schemas for a tool file, with a reference wherever the catalogue already has the shape. */
final class SharedShapes {
    private final Map<String, Schema> byName;

    SharedShapes(CatalogueContract catalogue) {
        byName = catalogue.shapes().stream()
                .filter(shape ->
                        Folders.nameOf(shape.at().file().resolveSibling("")).equals("shapes"))
                .collect(Collectors.toMap(Schema::name, shape -> shape, (first, second) -> first));
    }

    ObjectNode write(Schema schema) {
        return reference(schema).orElseGet(() -> schema.toJson(this::write));
    }

    /** Present if {@code schema} is a shape, but for keywords that can stand beside a reference. */
    Optional<ObjectNode> reference(Schema schema) {
        Schema shape = byName.get(schema.name());
        if (shape == null
                || shape.size() != schema.size()
                || !shape.toJson().setAll(schema.keywords()).equals(schema.toJson())) {
            return Optional.empty();
        }
        ObjectNode reference = Json.object()
                .put("$ref", "../shapes/" + Folders.nameOf(shape.at().file()));
        schema.keywords().forEachEntry((keyword, value) -> {
            if (!value.equals(shape.get(keyword))) {
                reference.set(keyword, value);
            }
        });
        return Optional.of(reference);
    }
}
