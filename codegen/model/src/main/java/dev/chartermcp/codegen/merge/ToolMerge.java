package dev.chartermcp.codegen.merge;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Merges one tool with the two drafts of its operation. */
record ToolMerge(ValueMerge values) {
    private static final String EXAMPLES = "examples";
    private static final String ARGUMENTS = "arguments";

    JsonNode merge(Sides<JsonNode> written, Source place) {
        Sides<JsonNode> tools = withOurArgumentNames(written, place);
        ObjectNode merged = values.merge(
                        tools.map(tool -> Json.object().setAll(tool.asObject()).without(EXAMPLES)), place, "The tool")
                .asObject();
        Set<String> offered = argumentsOf(tools.theirs(), values.versions().theirs());
        Set<String> dropped = Sets.difference(
                argumentsOf(tools.base(), values.versions().base()),
                argumentsOf(tools.ours(), values.versions().ours()));
        if (tools.ours().has(EXAMPLES)) {
            JsonNode examples = tools.ours().path(EXAMPLES).deepCopy();
            Sides<JsonNode> smallest = tools.map(tool -> tool.at("/examples/0/arguments"));
            Set<String> notTaken =
                    Sets.union(dropped, Set.copyOf(merged.at("/backend/fixed").propertyNames()));
            examples.forEach(example -> update(example.path(ARGUMENTS), smallest, notTaken, offered));
            merged.set(EXAMPLES, examples);
        }
        // An argument that the author dropped stays out once it is required. Lint says so if nothing else fills its
        // part.
        if (!dropped.isEmpty() && merged.path("inputSchema").isObject()) {
            List<JsonNode> before = tools.ours().path("inputSchema").findValues("required").stream()
                    .flatMap(JsonNode::valueStream)
                    .toList();
            JsonNode input = merged.path("inputSchema");
            Stream.concat(Stream.of(input), input.path("allOf").valueStream()).forEach(member -> {
                if (member.path("required") instanceof ArrayNode required
                        && !required.isEmpty()
                        && required.removeIf(name -> dropped.contains(name.asString("")) && !before.contains(name))
                                .isEmpty()) {
                    member.asObject().remove("required");
                }
            });
        }
        return merged;
    }

    private static Set<String> argumentsOf(JsonNode tool, Version version) {
        return Set.copyOf(ArgumentRenames.argumentsOf(tool, version).values());
    }

    /** The drafted example is the smallest call, so what it gains every example needs. A value of the author's stays. */
    private static void update(JsonNode example, Sides<JsonNode> smallest, Set<String> notTaken, Set<String> offered) {
        if (!(example instanceof ObjectNode arguments)) {
            return;
        }
        for (String name :
                Trees.union(smallest.base().propertyNames(), smallest.theirs().propertyNames())) {
            JsonNode drafted = smallest.theirs().path(name);
            if (Trees.same(smallest.base().path(name), arguments.path(name)) && !notTaken.contains(name)) {
                if (!drafted.isMissingNode()) {
                    arguments.set(name, drafted);
                } else if (!offered.contains(name) || Trees.same(smallest.base(), smallest.ours())) {
                    arguments.remove(name);
                }
            }
        }
    }

    private Sides<JsonNode> withOurArgumentNames(Sides<JsonNode> tools, Source place) {
        Sides<Version> versions = values.versions();
        Map<String, String> base = ArgumentRenames.argumentsOf(tools.base(), versions.base());
        Map<String, String> theirs = ArgumentRenames.argumentsOf(tools.theirs(), versions.theirs());
        Map<String, String> renamed = new TreeMap<>(Maps.filterEntries(
                ArgumentRenames.argumentsOf(tools.ours(), versions.ours()),
                each -> theirs.containsKey(each.getKey())
                        && !base.getOrDefault(each.getKey(), each.getValue()).equals(each.getValue())));
        if (renamed.isEmpty()) {
            return tools;
        }
        theirs.forEach((part, name) -> {
            if (renamed.containsValue(name) && !renamed.containsKey(part) && !base.containsKey(part)) {
                values.decisions()
                        .conflict(
                                place.find("backend.rename").get(name).at(),
                                "You called an argument \"%s\", and the description now has another of that name."
                                        .formatted(name),
                                "Give yours another name, and sync again. You can then rename either.");
            }
        });
        return new Sides<>(
                ArgumentRenames.apply(tools.base(), versions.base(), renamed),
                tools.ours(),
                ArgumentRenames.apply(tools.theirs(), versions.theirs(), renamed));
    }
}
