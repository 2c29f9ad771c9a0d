package dev.chartermcp.common.schema;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Questions about a JSON Schema whose references are inlined. */
public final class Schemas {
    private Schemas() {}

    /** Whether {@code type} is the schema's type or among its types. */
    public static boolean allows(JsonNode schema, String type) {
        return holds(schema.path("type"), type);
    }

    public static boolean requires(JsonNode schema, String property) {
        return holds(schema.path("required"), property);
    }

    /** The schema of an object's property, named or additional; one without keywords if there is none. */
    public static JsonNode property(JsonNode schema, String name) {
        JsonNode named = schema.path("properties").get(name);
        return named != null ? named : schema.path("additionalProperties");
    }

    /** What its {@code const} or {@code enum} allows. Empty if it has neither. */
    static List<JsonNode> values(JsonNode schema) {
        return schema.has("const")
                ? List.of(schema.path("const"))
                : List.copyOf(schema.path("enum").values());
    }

    /** Whether a keyword's value is {@code text} or a list that has it. */
    public static boolean holds(JsonNode keyword, String text) {
        if (keyword.isString()) {
            return keyword.stringValue().equals(text);
        }
        for (JsonNode item : keyword) {
            if (holds(item, text)) {
                return true;
            }
        }
        return false;
    }
}
