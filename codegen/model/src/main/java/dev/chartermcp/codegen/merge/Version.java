package dev.chartermcp.codegen.merge;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One version of a catalogue: a copy of its files' values, by their paths in its folder, which the merge may change. */
final class Version {
    static final String TOOLS = "tools/";
    static final String SHAPES = "shapes/";

    private static final Pattern REFERENCE =
            Pattern.compile("(?s)((?:\\./)?((?:\\.\\./)?shapes/)?)([^/#]+)(\\.json(?:#.*)?)");

    private final SortedMap<String, JsonNode> files = new TreeMap<>();

    Version(Map<String, JsonNode> files) {
        files.forEach((name, value) -> this.files.put(name, value.deepCopy()));
    }

    static String toolFile(String name) {
        return TOOLS + name + ".json";
    }

    static String shapeFile(String name) {
        return SHAPES + name + ".json";
    }

    SortedMap<String, JsonNode> files() {
        return files;
    }

    /** Missing if there is no such file. */
    JsonNode get(String file) {
        return files.getOrDefault(file, MissingNode.getInstance());
    }

    ObjectNode manifest() {
        return get(MANIFEST_FILE).asObject();
    }

    ObjectNode openApi() {
        return get(OPENAPI_FILE).asObject();
    }

    JsonNode tool(String name) {
        return get(toolFile(name));
    }

    JsonNode shape(String name) {
        return get(shapeFile(name));
    }

    /** Of the files in {@link #TOOLS} or {@link #SHAPES}. */
    List<String> namesIn(String folder) {
        return files.subMap(folder, folder + Character.MAX_VALUE).keySet().stream()
                .map(file -> StringUtils.substringBeforeLast(file.substring(folder.length()), "."))
                .toList();
    }

    /** The names of the bound tools, by their operation. */
    Map<String, List<String>> toolsByOperation() {
        return namesIn(TOOLS).stream()
                .collect(Collectors.groupingBy(
                        name -> tool(name).at("/backend/operationId").asString("")));
    }

    /** Renames them all at once, and the references to them. */
    void renameShapes(Map<String, String> names) {
        Map<String, JsonNode> moved = new HashMap<>();
        names.forEach((old, name) -> moved.put(shapeFile(name), requireNonNull(files.remove(shapeFile(old)))));
        files.putAll(moved);
        files.forEach((file, value) -> forEachReference(
                value,
                file.startsWith(SHAPES),
                (holder, ref) -> holder.put(
                        "$ref", ref.group(1) + names.getOrDefault(ref.group(3), ref.group(3)) + ref.group(4))));
    }

    /** The shapes to which {@code roots}, which stand outside shapes/, lead at any depth. */
    Set<String> shapesUsedBy(Collection<JsonNode> roots, Collection<String> shapes) {
        Set<String> used = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(shapes);
        roots.forEach(
                root -> forEachReference(root, /* inShapes= */ false, (holder, ref) -> waiting.add(ref.group(3))));
        while (!waiting.isEmpty()) {
            String name = waiting.remove();
            if (used.add(name)) {
                forEachReference(shape(name), /* inShapes= */ true, (holder, ref) -> waiting.add(ref.group(3)));
            }
        }
        return used;
    }

    /** The shape that {@code schema} refers to as a whole. */
    static Optional<String> shapeOf(JsonNode schema) {
        Matcher ref = REFERENCE.matcher(schema.path("$ref").stringValue(""));
        return ref.matches() && ref.group(4).equals(".json") ? Optional.of(ref.group(3)) : Optional.empty();
    }

    /** {@code schema} with its own {@code $ref} and {@code allOf} written out, as far as they lead to shapes. */
    ObjectNode flattened(JsonNode schema) {
        List<JsonNode> members = new ArrayList<>();
        ObjectNode own = Json.object().setAll(schema.asObject());
        shapeOf(schema).map(this::shape).filter(JsonNode::isObject).ifPresent(shape -> {
            String way = requireNonNull(own.remove("$ref")).asString().replaceFirst("[^/]*$", "");
            JsonNode copy = shape.deepCopy();
            forEachReference(
                    copy, /* inShapes= */ true, (holder, ref) -> holder.put("$ref", way + ref.group(3) + ref.group(4)));
            members.add(copy);
        });
        if (own.path("allOf").isArray()) {
            own.remove("allOf")
                    .valueStream()
                    .filter(JsonNode::isObject)
                    .map(this::flattened)
                    .forEach(members::add);
        }
        members.add(own);
        ObjectNode flat = Json.object();
        members.forEach(member -> member.forEachEntry((key, value) -> {
            if (value instanceof ObjectNode properties && key.equals("properties")) {
                flat.withObjectProperty(key).setAll(properties);
            } else if (value instanceof ArrayNode names && key.equals("required")) {
                flat.withArrayProperty(key).addAll(names);
            } else {
                flat.set(key, value);
            }
        }));
        return flat;
    }

    private static void forEachReference(JsonNode value, boolean inShapes, BiConsumer<ObjectNode, Matcher> action) {
        if (value.path("$ref").isString()) {
            Matcher ref = REFERENCE.matcher(value.path("$ref").asString());
            if (ref.matches() && (inShapes || ref.group(2) != null)) {
                action.accept(value.asObject(), ref);
            }
        }
        value.forEach(part -> forEachReference(part, inShapes, action));
    }
}
