package dev.chartermcp.codegen.naming;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.util.Set;
import java.util.stream.Stream;

/** The Java type that stands for a schema. Both generators are told the same, so their output fits together. */
public enum JavaKind {
    STRING,
    INTEGER,
    LONG,
    DOUBLE,
    BOOLEAN,
    LIST,
    MAP,
    CLASS,
    FILE,
    OBJECT_NODE,
    JSON_NODE;

    /** Names that generated code needs for other things. */
    private static final Set<String> RESERVED = Set.of(
            "String",
            "Integer",
            "Long",
            "Double",
            "Boolean",
            "Object",
            "Void",
            "System",
            "StringBuilder",
            "Override",
            "List",
            "Map",
            "LinkedHashMap",
            "Optional",
            "Nullable",
            "Generated",
            "JsonNode",
            "ObjectNode",
            "Mono",
            "Flux",
            "ResponseEntity",
            "ServerSentEvent",
            "ServerWebExchange",
            "HttpStatus",
            "HttpExchange",
            "PathVariable",
            "RequestBody",
            "RequestHeader",
            "RequestParam",
            "ResponseStatus",
            "JsonProperty",
            "JsonInclude",
            "CharterFile",
            "CharterOperation");

    public static JavaKind of(Schema schema) {
        if (schema.marked(Marks.ANY_JSON) || schema.types().size() > 1) {
            return JSON_NODE;
        }
        if (schema.marked(Marks.FILE)) {
            return FILE;
        }
        if (schema.has(Applicator.PROPERTIES)) {
            return CLASS;
        }
        return switch (schema.types().isEmpty() ? "" : schema.types().get(0)) {
            case "string" -> STRING;
            case "integer" -> isLong(schema) ? LONG : INTEGER;
            case "number" -> DOUBLE;
            case "boolean" -> BOOLEAN;
            case "array" -> LIST;
            case "object" -> of(elementOf(schema)) == JSON_NODE ? OBJECT_NODE : MAP;
            default -> JSON_NODE;
        };
    }

    /** Whether a value of this kind is one piece of text in a URL. */
    public boolean isScalar() {
        return switch (this) {
            case STRING, INTEGER, LONG, DOUBLE, BOOLEAN -> true;
            case LIST, MAP, CLASS, FILE, OBJECT_NODE, JSON_NODE -> false;
        };
    }

    /** The items of a list, or the values of a map. */
    public static Schema elementOf(Schema schema) {
        return schema.oneOrAny(schema.is("array") ? Applicator.ITEMS : Applicator.ADDITIONAL_PROPERTIES);
    }

    public static String className(Schema schema) {
        return RESERVED.contains(schema.name()) ? schema.name() + "Model" : schema.name();
    }

    private static boolean isLong(Schema schema) {
        return schema.get("format").stringValue("").equals("int64")
                || Stream.of("minimum", "maximum")
                        .map(schema::get)
                        .anyMatch(bound -> bound.isNumber() && !bound.canConvertToInt());
    }
}
