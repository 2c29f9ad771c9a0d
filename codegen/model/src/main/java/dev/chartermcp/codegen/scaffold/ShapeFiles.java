package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives each object in an imported document a file in shapes/, so that it is written once and has a class name. */
final class ShapeFiles {
    /** What is for each place that uses a shape to say. */
    private static final List<String> OF_THE_USE = List.of("type", "description", "default", Marks.SECRET);

    /** What may differ between two uses of a shape without making two shapes of it. */
    private static final List<String> NOTES =
            List.of("description", "title", "example", "examples", "deprecated", "readOnly", "writeOnly");

    private record Shape(String name, Schema schema) {}

    private final Map<List<Object>, Shape> known = new HashMap<>();
    private final IdentityHashMap<Schema, Shape> written = new IdentityHashMap<>();
    private final Set<String> names = new HashSet<>();
    private final SortedMap<String, JsonNode> files = new TreeMap<>();

    /** No shape is given one of the {@code reserved} names. */
    ShapeFiles(List<String> reserved) {
        reserved.forEach(name -> Wording.claim(name, names));
    }

    SortedMap<String, JsonNode> files() {
        return files;
    }

    /** {@code folder} is the way to shapes/ from the file that the result will stand in. */
    ObjectNode write(Schema schema, String folder) {
        if (!schema.is("object") || schema.properties().isEmpty()) {
            return schema.toJson(part -> write(part, folder));
        }
        Shape shape = written.get(schema);
        if (shape == null) {
            shape = shapeOf(schema);
            written.put(schema, shape);
        }
        Schema first = shape.schema();
        ObjectNode reference = Json.object().put("$ref", folder + shape.name() + ".json");
        OF_THE_USE.stream()
                .filter(keyword ->
                        schema.keywords().has(keyword) && !schema.get(keyword).equals(first.get(keyword)))
                .forEach(keyword -> reference.set(keyword, schema.get(keyword)));
        return reference;
    }

    private Shape shapeOf(Schema schema) {
        Schema plain = schema.edit(keywords -> keywords.put("type", "object").remove(List.of("default", Marks.SECRET)));
        // The parts come first, so a shape refers only to earlier ones, and no cycle can come back.
        ObjectNode content = plain.toJson(part -> write(part, ""));
        JsonNode meaning = Json.object().setAll(content).without(NOTES);
        return known.computeIfAbsent(List.of(schema.name(), meaning), unused -> {
            Shape shape = new Shape(Wording.claim(StringUtils.left(schema.name(), 100), names), plain);
            files.put(shape.name() + ".json", content);
            return shape;
        });
    }
}
