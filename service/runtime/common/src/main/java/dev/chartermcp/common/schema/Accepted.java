package dev.chartermcp.common.schema;

import static java.util.stream.Collectors.joining;

import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Puts what a schema accepts into words, such as "an integer from 1 to 50". */
final class Accepted {
    /** The keywords that the wording covers. */
    static final Set<String> KEYWORDS =
            Set.of("type", "enum", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern");

    private Accepted() {}

    static String by(JsonNode schema) {
        if (schema.has("enum")) {
            return "one of "
                    + schema.path("enum").valueStream().map(JsonNode::toString).collect(joining(", "));
        }
        if (schema.has("const")) {
            return schema.path("const").toString();
        }
        JsonNode type = schema.path("type");
        if (type.isMissingNode()) {
            return Alternatives.of(schema).isEmpty() ? "any JSON value" : byAny(Alternatives.of(schema));
        }
        return (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(name -> ofType(name.asString(), schema))
                .collect(joining(" or "));
    }

    /** With each object told apart by its fields. */
    static String byAny(JsonNode alternatives) {
        return alternatives.valueStream().map(Accepted::alternative).distinct().collect(joining(", or "));
    }

    private static String alternative(JsonNode schema) {
        if (!schema.path("required").isEmpty()) {
            return "an object with "
                    + schema.path("required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .collect(joining(" and "));
        }
        return schema.path("properties").isEmpty()
                ? by(schema)
                : "an object with any of {"
                        + String.join(", ", schema.path("properties").propertyNames()) + "}";
    }

    private static String ofType(String type, JsonNode schema) {
        return switch (type) {
            case "string" ->
                "a string" + size(schema.path("minLength"), schema.path("maxLength"), "character")
                        + (schema.has("pattern")
                                ? " matching " + schema.path("pattern").asString()
                                : "");
            case "integer" -> "an integer" + range(schema.path("minimum"), schema.path("maximum"));
            case "number" -> "a number" + range(schema.path("minimum"), schema.path("maximum"));
            case "array" -> "an array" + size(schema.path("minItems"), schema.path("maxItems"), "item");
            case "object" -> "an object";
            case "boolean" -> "true or false";
            default -> type;
        };
    }

    private static String range(JsonNode min, JsonNode max) {
        return min.isNumber() && max.isNumber() ? " from " + min + " to " + max : oneSided(min, max);
    }

    private static String size(JsonNode min, JsonNode max, String unit) {
        String bounds = min.isNumber() && max.isNumber() ? " of " + min + " to " + max : oneSided(min, max);
        boolean plural = (max.isNumber() ? max : min).asInt(0) != 1;
        return bounds.isEmpty() ? "" : bounds + " " + unit + (plural ? "s" : "");
    }

    private static String oneSided(JsonNode min, JsonNode max) {
        if (min.isNumber()) {
            return " of at least " + min;
        }
        return max.isNumber() ? " of at most " + max : "";
    }
}
