package dev.chartermcp.codegen.merge;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.scaffold.Wording;
import dev.chartermcp.codegen.source.Source;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Merges tools/. A tool is known by its operation and keeps its name, on which clients rely. */
final class ToolsMerge {
    private final ValueMerge values;
    private final Sides<Version> versions;
    private final Version merged;
    private final Function<String, Source> places;

    /** The name that the next base gives each of their tools, by the name that it was drafted with. */
    private final Map<String, String> names = new HashMap<>();

    /** The toolsets into which the author put the tools of each drafted one. */
    private final Map<JsonNode, Set<JsonNode>> toolsets = new HashMap<>();

    private int edits;

    ToolsMerge(ValueMerge values, Version merged, Function<String, Source> places) {
        this.values = values;
        versions = values.versions();
        this.merged = merged;
        this.places = places;
    }

    /** Updates the tools of an operation that the base has too. {@code draft} names its tool in theirs. */
    void update(Lineage lineage, String draft) {
        String name = lineage.draftedTool();
        if (name == null) {
            return;
        }
        names.put(draft, name);
        JsonNode base = versions.base().tool(name);
        JsonNode theirs = named(versions.theirs().tool(draft), name);
        String original = lineage.ourTools().stream()
                .min(Comparator.<String, Boolean>comparing(ours -> !ours.equals(name))
                        .thenComparing(ours -> !versions.ours()
                                .tool(ours)
                                .path("aliases")
                                .findValues("name")
                                .contains(StringNode.valueOf(name)))
                        .thenComparingInt(
                                ours -> Trees.differences(base, versions.ours().tool(ours))))
                .orElse("");
        for (String ours : lineage.ourTools()) {
            JsonNode tool = versions.ours().tool(ours);
            // A second tool on the operation is the author's own, unless its arguments are still the drafted ones.
            if (ours.equals(original) || Trees.same(base.path("inputSchema"), tool.path("inputSchema"))) {
                merged.files()
                        .put(
                                Version.toolFile(ours),
                                new ToolMerge(values)
                                        .merge(new Sides<>(base, tool, theirs), places.apply(Version.toolFile(ours))));
                toolsets.computeIfAbsent(base.path("toolset"), unused -> new HashSet<>())
                        .add(tool.path("toolset"));
                edits += Trees.differences(base, tool) - 1;
            }
        }
    }

    /** Names those of their tools that the base lacks, and adds the {@code wanted} ones. Call it after every update. */
    void add(Set<String> wanted) {
        Set<String> taken = new HashSet<>();
        for (String name : merged.namesIn(Version.TOOLS)) {
            taken.add(Wording.keyOf(name));
            merged.tool(name)
                    .path("aliases")
                    .forEach(alias -> taken.add(Wording.keyOf(alias.path("name").asString(""))));
        }
        names.keySet().removeAll(wanted);
        names.values().forEach(name -> taken.add(Wording.keyOf(name)));
        for (String draft : versions.theirs().namesIn(Version.TOOLS)) {
            if (!names.containsKey(draft)) {
                String name = Wording.claim(draft, taken);
                names.put(draft, name);
                if (wanted.contains(draft)) {
                    merged.files()
                            .put(
                                    Version.toolFile(name),
                                    inOurToolset(named(versions.theirs().tool(draft), name)));
                    if (!name.equals(draft)) {
                        values.decisions()
                                .note("The name %s is taken, so the new tool is called %s.".formatted(draft, name));
                    }
                }
            }
        }
    }

    /** Gives the tools of {@code draft}, a copy of theirs, the names by which the next sync is to know them. */
    void nameToolsOf(Version draft) {
        Map<String, JsonNode> tools = new HashMap<>();
        names.forEach((drafted, name) -> tools.put(
                Version.toolFile(name), named(requireNonNull(draft.files().remove(Version.toolFile(drafted))), name)));
        draft.files().putAll(tools);
    }

    /** Each tool that was written by hand or deleted counts as one, and so does each change to a drafted one. */
    int edits(List<Lineage> lineages) {
        return edits
                + (int) versions.ours().namesIn(Version.TOOLS).stream()
                        .filter(name -> merged.tool(name).isObject())
                        .count()
                + (int) lineages.stream()
                        .filter(each -> each.base() != null
                                && each.theirs() != null
                                && each.ourTools().isEmpty())
                        .count();
    }

    /** If the author has replaced its toolset by another, it goes with the tools that were there. */
    private JsonNode inOurToolset(ObjectNode tool) {
        Set<JsonNode> moved = toolsets.getOrDefault(tool.path("toolset"), Set.of());
        boolean isReplaced = moved.size() == 1
                && versions.ours()
                        .manifest()
                        .path("toolsets")
                        .valueStream()
                        .noneMatch(toolset -> toolset.path("name").equals(tool.path("toolset")));
        return isReplaced ? tool.set("toolset", Iterables.getOnlyElement(moved)) : tool;
    }

    private static ObjectNode named(JsonNode tool, String name) {
        return tool.asObject().deepCopy().put("name", name).put("title", Wording.title(name));
    }
}
