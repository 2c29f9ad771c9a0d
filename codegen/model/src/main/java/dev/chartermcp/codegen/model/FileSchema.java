package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Bytes in a request: how OpenAPI describes them, and the object that stands for them in arguments. */
public final class FileSchema {
    /** What a file keeps of the schema that it is made from. The rest was about a string. */
    private static final List<String> KEPT = List.of("description", Marks.SECRET, Marks.MODES);

    private FileSchema() {}

    /** Whether OpenAPI says that this is raw bytes. Bytes in base64, and JSON in a string, are text. */
    public static boolean describesBytes(Schema schema) {
        boolean hasMediaType = schema.keywords().has("contentMediaType")
                && !OperationContract.isJson(schema.get("contentMediaType").stringValue(""));
        return (schema.types().isEmpty() || schema.is("string"))
                && !isEncoded(schema)
                && (hasMediaType || schema.get("format").stringValue("").equals("binary"));
    }

    /** Whether this is bytes written as text, as in base64. */
    public static boolean isEncoded(Schema schema) {
        return !schema.get("contentEncoding").stringValue("binary").equals("binary")
                || List.of("byte", "base64").contains(schema.get("format").stringValue(""));
    }

    /** The argument that stands for the bytes that {@code written} describes. */
    public static Schema argument(Schema written) {
        Map<String, Schema> properties = new LinkedHashMap<>();
        properties.put("text", text(written, "The content, if it is text."));
        properties.put("base64", text(written, "Or else the content in base64."));
        properties.put("filename", text(written, ""));
        properties.put("mediaType", text(written, ""));
        ObjectNode keywords = brief(written).put("type", "object").put("additionalProperties", false);
        keywords.putArray("examples").addObject().put("text", "example");
        return new Schema("File", written.at(), keywords, Map.of(Applicator.PROPERTIES, properties));
    }

    /** As a tool's file has it: the mark, without the properties that {@link #expanded} gives it. */
    public static Schema abbreviated(Schema schema) {
        return replaced(schema, file -> new Schema(file.name(), file.at(), brief(file), Map.of()));
    }

    /** With every part that is marked as a file written out. */
    public static Schema expanded(Schema schema) {
        return replaced(schema, FileSchema::argument);
    }

    /** With every file as OpenAPI describes it. */
    public static Schema asOpenApi(Schema schema) {
        return replaced(
                schema,
                file -> new Schema(
                        file.name(),
                        file.at(),
                        brief(file)
                                .put("type", "string")
                                .put("format", "binary")
                                .without(Marks.FILE),
                        Map.of()));
    }

    public static boolean anyIn(Schema schema) {
        return schema.everyPart().anyMatch(part -> part.marked(Marks.FILE));
    }

    private static Schema replaced(Schema schema, UnaryOperator<Schema> change) {
        if (schema.marked(Marks.FILE)) {
            return change.apply(schema);
        }
        return anyIn(schema) ? schema.mapParts((applicator, part) -> replaced(part, change)) : schema;
    }

    private static ObjectNode brief(Schema schema) {
        return Json.object().setAll(schema.keywords()).retain(KEPT).put(Marks.FILE, true);
    }

    private static Schema text(Schema file, String description) {
        ObjectNode keywords = Json.object().put("type", "string");
        return new Schema(
                "File",
                file.at(),
                description.isEmpty() ? keywords : keywords.put("description", description),
                Map.of());
    }
}
