package dev.chartermcp.codegen.merge;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;

import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Merges catalogue.yaml. */
record ManifestMerge(ValueMerge values, Source place) {
    /** For {@code merged}, whose tools are complete. A toolset or scheme that is in use stays, whichever side dropped it. */
    ObjectNode merge(Version merged) {
        // How the tools are listed depends on how many the folder has, and not the draft.
        Sides<JsonNode> drafts =
                values.versions().map(version -> version.manifest().deepCopy().without("listing"));
        Sides<JsonNode> manifests =
                new Sides<>(drafts.base(), values.versions().ours().manifest(), drafts.theirs());
        ObjectNode manifest =
                values.merge(manifests, place, MANIFEST_FILE).asObject().deepCopy();
        keep(
                manifest,
                "/toolsets",
                merged.namesIn(Version.TOOLS).stream()
                        .map(name -> merged.tool(name).path("toolset")));
        JsonNode credentials = manifest.at("/backend/credentials");
        keep(
                manifest,
                "/backend/credentials/schemes",
                Stream.concat(
                                Stream.of(credentials.path("usual")),
                                credentials.path("operations").valueStream())
                        .flatMap(JsonNode::valueStream));
        return manifest;
    }

    private void keep(ObjectNode manifest, String list, Stream<JsonNode> namesInUse) {
        Set<JsonNode> missing = namesInUse.collect(Collectors.toSet());
        manifest.at(list).forEach(entry -> missing.remove(entry.path("name")));
        for (Version side : List.of(values.versions().ours(), values.versions().theirs())) {
            JsonNode entries = side.manifest().at(list);
            for (int i = 0; entries.isArray() && i < entries.size(); i++) {
                if (missing.remove(entries.path(i).path("name"))) {
                    ArrayNode kept = manifest.withArray(list);
                    kept.insert(positionAfter(entries, i, kept), entries.path(i));
                }
            }
        }
    }

    /** In {@code kept}, just after the last of the entries before {@code index} that it has. */
    private static int positionAfter(JsonNode entries, int index, ArrayNode kept) {
        Set<JsonNode> earlier = entries.valueStream()
                .limit(index)
                .map(entry -> entry.path("name"))
                .collect(Collectors.toSet());
        return IntStream.range(0, kept.size())
                        .filter(i -> earlier.contains(kept.path(i).path("name")))
                        .max()
                        .orElse(-1)
                + 1;
    }
}
