package dev.chartermcp.codegen.merge;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A catalogue merged with a new draft of its API.
 *
 * @param files the value of each file, by its path in the folder
 * @param base what the next merge starts from
 * @param operationIds the new id of each of the folder's operations that the description still has
 * @param keptEdits in how many places the result is the author's, and not the draft's
 * @param deletedTools the drafted names of the tools that stay deleted
 */
public record CatalogueMerge(
        SortedMap<String, JsonNode> files,
        MergeBase base,
        Map<String, String> operationIds,
        int keptEdits,
        List<String> deletedTools) {

    /**
     * What the description gives now.
     *
     * @param skipped why an operation is not in the {@code draft}, by its method and path
     * @param restored the ids of the operations that get a tool again if theirs was deleted
     */
    public record Incoming(MergeBase draft, Map<String, String> skipped, Set<String> restored) {}

    /** {@code folder} has each JSON or YAML file of the catalogue, by its path. The result is whole only if there is no conflict. */
    public static CatalogueMerge of(
            MergeBase base, Map<String, Source> folder, Incoming incoming, Decisions decisions) {
        Sides<Version> versions = new Sides<Map<String, JsonNode>>(
                        base.files(), Maps.transformValues(folder, Source::value), incoming.draft.files())
                .map(Version::new);
        Function<String, Source> places = file -> requireNonNull(folder.get(file));
        List<Lineage> lineages = Lineage.of(versions);
        ShapeMerge shapes = new ShapeMerge(
                versions, Lineage.pairs(lineages, Lineage::ours), Lineage.pairs(lineages, Lineage::theirs));
        Version next = new Version(versions.theirs().files());
        Map<String, List<String>> drafts = next.toolsByOperation();

        LostOperations lost = new LostOperations(versions, places, incoming.skipped, decisions);
        Set<Lineage> present = Sets.newIdentityHashSet();
        List<Endpoint> added = new ArrayList<>();
        List<Endpoint> removed = new ArrayList<>();
        Set<String> newTools = new HashSet<>();
        List<String> deleted = new ArrayList<>();
        for (Lineage lineage : lineages) {
            Endpoint ours = lineage.ours();
            Endpoint theirs = lineage.theirs();
            if (theirs != null && lineage.ourTools().isEmpty()) {
                String draft = requireNonNull(drafts.get(theirs.id())).get(0);
                if (incoming.restored.contains(theirs.id()) || (lineage.base() == null && ours == null)) {
                    newTools.add(draft);
                    if (ours == null) {
                        added.add(theirs);
                        present.add(lineage);
                    }
                } else {
                    deleted.add(draft);
                }
            }
            if (theirs != null && ours != null && lineage.base() == null) {
                decisions.note("%s: The description has %s too. Yours stays as it is, and follows it from now on."
                        .formatted(ours.placeIn(places.apply(OPENAPI_FILE)).at(), theirs.label()));
            }
            if (theirs == null && lineage.ourTools().isEmpty()) {
                Endpoint known = requireNonNull(lineage.base());
                new Endpoint(
                                known.id(),
                                known.method(),
                                known.path(),
                                known.json().deepCopy().retain("operationId", Candidate.DESCRIBED_AS))
                        .addTo(next.files()
                                .computeIfAbsent(Lineage.DELETED, unused -> Json.object())
                                .asObject());
            }
            if (ours != null && theirs == null && lost.removes(lineage)) {
                removed.add(ours);
                lineage.ourTools().forEach(name -> versions.ours().files().remove(Version.toolFile(name)));
            } else if (ours != null) {
                present.add(lineage);
            }
        }
        Map<String, String> ids = unifyIds(versions, lineages, present);

        ValueMerge values = new ValueMerge(versions, decisions);
        Version merged = new Version(versions.ours().files());
        merged.files()
                .put(
                        OPENAPI_FILE,
                        new OpenApiMerge(values, places.apply(OPENAPI_FILE)).merge(lineages, added, removed));
        ToolsMerge tools = new ToolsMerge(values, merged, places);
        for (Lineage lineage : lineages) {
            Endpoint theirs = lineage.theirs();
            if (theirs != null) {
                tools.update(lineage, requireNonNull(drafts.get(theirs.id())).get(0));
            }
        }
        tools.add(newTools);
        merged.files().put(MANIFEST_FILE, new ManifestMerge(values, places.apply(MANIFEST_FILE)).merge(merged));
        // A shape that stays is still known to the next merge, so that its edits hold if it comes back.
        shapes.mergeInto(merged, values, places)
                .forEach(name -> next.files()
                        .put(Version.shapeFile(name), versions.base().shape(name)));
        tools.nameToolsOf(next);
        return new CatalogueMerge(
                merged.files(),
                new MergeBase(next.files()),
                ids,
                tools.edits(lineages) + otherEdits(versions, lineages),
                deleted);
    }

    /** Whether the OpenAPI documents have an operation or their title in common, and so are likely to be of one API. */
    public static boolean areRelated(JsonNode one, JsonNode other) {
        return one.at("/info/title").equals(other.at("/info/title"))
                || !EndpointPairs.of(Endpoint.in(one), Endpoint.in(other)).isEmpty();
    }

    /** Gives each operation that is to be {@code present} one id in all three versions, and returns the new id of each of ours. */
    private static Map<String, String> unifyIds(Sides<Version> versions, List<Lineage> lineages, Set<Lineage> present) {
        // What the base says of an operation that only ours keeps would read as a deletion in theirs.
        unifyIds(
                versions.base(),
                lineages,
                Lineage::base,
                each -> present.contains(each) && each.ours() != null && each.theirs() != null);
        unifyIds(versions.theirs(), lineages, Lineage::theirs, present::contains);
        return unifyIds(versions.ours(), lineages, Lineage::ours, present::contains);
    }

    private static Map<String, String> unifyIds(
            Version version,
            List<Lineage> lineages,
            Function<Lineage, @Nullable Endpoint> side,
            Predicate<Lineage> stays) {
        Map<String, String> ids = new HashMap<>();
        Set<String> absent = new HashSet<>();
        for (Lineage lineage : lineages) {
            Endpoint operation = side.apply(lineage);
            if (operation != null && stays.test(lineage)) {
                ids.put(operation.id(), lineage.id());
            } else if (operation != null) {
                absent.add(operation.id());
            }
        }
        OperationIds.forget(version.manifest(), Sets.difference(absent, ids.keySet()));
        OperationIds.rename(version, ids);
        return ids;
    }

    private static int otherEdits(Sides<Version> versions, List<Lineage> lineages) {
        Version base = versions.base();
        Version ours = versions.ours();
        return Trees.differences(base.manifest(), ours.manifest().deepCopy().without(Choice.KEY))
                + ours.namesIn(Version.SHAPES).stream()
                        .mapToInt(name -> Trees.differences(base.shape(name), ours.shape(name)))
                        .sum()
                + Lineage.pairs(lineages, Lineage::ours).entrySet().stream()
                        .mapToInt(pair -> Trees.differences(
                                pair.getKey().json(), pair.getValue().json()))
                        .sum();
    }
}
