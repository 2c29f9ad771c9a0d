package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives each object in an imported document a file in shapes/, so that it is written once and has a class name. */
final class ShapeFiles {
    private record Shape(String name, Schema schema) {}

    private final Map<List<Object>, Shape> known = new HashMap<>();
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
        // Whether it may be null or is secret, and its default, are for each place that uses it to say.
        Schema plain = schema.edit(keywords -> keywords.put("type", "object").remove(List.of("default", Marks.SECRET)));
        // The parts come first, so a shape refers only to earlier ones, and no cycle can come back.
        ObjectNode content = plain.toJson(part -> write(part, ""));
        List<Object> key = List.of(
                schema.name(),
                List.copyOf(schema.properties().keySet()),
                schema.names("required"),
                Secrets.namesIn(schema).toList());
        Shape shape = known.computeIfAbsent(
                key, unused -> new Shape(Wording.claim(StringUtils.left(schema.name(), 100), names), plain));
        files.putIfAbsent(shape.name() + ".json", content);
        ObjectNode reference = Json.object().put("$ref", folder + shape.name() + ".json");
        Stream.of("type", "description", "default", Marks.SECRET)
                .filter(keyword -> schema.keywords().has(keyword)
                        && !schema.get(keyword).equals(shape.schema().get(keyword)))
                .forEach(keyword -> reference.set(keyword, schema.get(keyword)));
        return reference;
    }
}
