package dev.chartermcp.codegen.merge;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives a drafted tool's arguments the names that its author gave them, so that a change reaches a renamed one. */
final class ArgumentRenames {
    private static final String WHOLE_BODY = "";

    private ArgumentRenames() {}

    /** The name of each of a tool's arguments, by the part of the request that it fills. */
    static Map<String, String> argumentsOf(JsonNode tool, Version version) {
        Map<String, String> names = new HashMap<>();
        if (tool.path("inputSchema").isObject()) {
            JsonNode backend = tool.path("backend");
            for (String name : version.flattened(tool.path("inputSchema"))
                    .path("properties")
                    .propertyNames()) {
                names.put(
                        backend.path("body").asString("").equals(name)
                                ? WHOLE_BODY
                                : backend.path("rename").path(name).asString(name),
                        name);
            }
        }
        return names;
    }

    /** A copy of the {@code draft}, in which the argument for each of these parts of the request has this name. */
    static JsonNode apply(JsonNode draft, Version version, Map<String, String> wanted) {
        Map<String, String> current = argumentsOf(draft, version);
        Map<String, String> names = new HashMap<>();
        wanted.forEach((part, name) -> names.put(requireNonNull(current.get(part)), name));
        ObjectNode tool = draft.asObject().deepCopy();
        JsonNode input = tool.path("inputSchema");
        List<JsonNode> members = Stream.concat(
                        Stream.of(input), input.path("allOf").valueStream())
                .toList();
        if (!names.keySet().stream()
                .allMatch(name -> members.stream()
                        .anyMatch(member -> member.path("properties").has(name)))) {
            tool.set("inputSchema", version.flattened(input).deepCopy());
        }
        rename(tool.path("inputSchema"), names);
        tool.path("examples").forEach(example -> Renaming.keys(example.path("arguments"), names));

        ObjectNode backend = tool.withObjectProperty("backend");
        ObjectNode rename = backend.withObjectProperty("rename").remove(names.keySet());
        wanted.forEach((part, name) -> {
            if (part.equals(WHOLE_BODY)) {
                backend.put("body", name);
            } else if (!part.equals(name)) {
                rename.put(name, part);
            }
        });
        if (rename.isEmpty()) {
            backend.remove("rename");
        }
        return tool;
    }

    private static void rename(JsonNode schema, Map<String, String> names) {
        schema.path("allOf").forEach(member -> rename(member, names));
        Renaming.keys(schema.path("properties"), names);
        Renaming.keys(schema.path("dependentRequired"), names);
        Stream.concat(
                        Stream.of(schema.path("required")),
                        schema.path("dependentRequired").valueStream())
                .forEach(list -> Renaming.elements(list, names));
    }
}
