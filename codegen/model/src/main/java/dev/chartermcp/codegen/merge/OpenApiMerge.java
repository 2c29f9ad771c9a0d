package dev.chartermcp.codegen.merge;

import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;

import com.google.common.collect.Iterables;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.load.OperationLoader;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Merges backend.openapi.yaml, operation by operation. */
record OpenApiMerge(ValueMerge values, Source place) {
    private static final String PATHS = "paths";

    /**
     * @param added the operations to take from the description
     * @param removed the operations to take out of the folder
     */
    ObjectNode merge(List<Lineage> lineages, List<Endpoint> added, List<Endpoint> removed) {
        Sides<ObjectNode> documents = values.versions().map(Version::openApi);
        ObjectNode merged = values.merge(
                        documents.map(document -> Json.object().setAll(document).without(PATHS)), place, OPENAPI_FILE)
                .asObject()
                .deepCopy();
        ObjectNode paths = documents.ours().path(PATHS) instanceof ObjectNode ours ? ours.deepCopy() : Json.object();
        merged.set(PATHS, paths);

        // All leave before any arrives, since two may have changed places.
        removed.forEach(operation -> operation.removeFrom(merged));
        Set<String> left = removed.stream().map(Endpoint::path).collect(Collectors.toSet());
        List<Endpoint> arriving = new ArrayList<>();
        for (Lineage lineage : lineages) {
            Endpoint base = lineage.base();
            Endpoint ours = lineage.ours();
            Endpoint theirs = lineage.theirs();
            if (base != null && ours != null && theirs != null) {
                Endpoint operation = merge(new Sides<>(base, ours, theirs));
                ours.removeFrom(merged);
                left.add(ours.path());
                arriving.add(operation);
                if (!paths.has(operation.path())) {
                    paths.set(operation.path(), sharedPartsOf(paths.path(ours.path())));
                }
            }
        }
        for (Endpoint operation : Iterables.concat(arriving, added)) {
            if (!operation.addTo(merged)) {
                values.decisions()
                        .conflict(
                                operation.placeIn(place).at(),
                                "The description now has %s at %s, where you have another operation."
                                        .formatted(operation.id(), operation.label()),
                                "Remove yours, or end its path in a #fragment, which is never sent.");
            }
        }
        left.stream()
                .filter(path -> sharedPartsOf(paths.path(path)).size()
                        == paths.path(path).size())
                .forEach(paths::remove);

        ObjectNode ordered = merged.putObject(PATHS);
        Trees.union(
                        Trees.union(
                                documents.ours().path(PATHS).propertyNames(),
                                documents.theirs().path(PATHS).propertyNames()),
                        paths.propertyNames())
                .stream()
                .filter(paths::has)
                .forEach(path -> ordered.set(path, paths.path(path)));
        return merged;
    }

    private Endpoint merge(Sides<Endpoint> operations) {
        Source at = operations.ours().placeIn(place);
        return new Endpoint(
                operations.ours().id(),
                values.merge(operations.map(each -> StringNode.valueOf(each.method())), at, "The method")
                        .asString(),
                values.merge(operations.map(each -> StringNode.valueOf(each.path())), at, "The path")
                        .asString(),
                values.merge(operations.map(Endpoint::json), at, "The operation")
                        .asObject());
    }

    /** What an author wrote beside a path's operations, for all of them. */
    private static ObjectNode sharedPartsOf(JsonNode item) {
        return item.asObject()
                .deepCopy()
                .without(OperationLoader.OTHER_METHODS)
                .removeIf(field -> field.has("operationId"));
    }
}
