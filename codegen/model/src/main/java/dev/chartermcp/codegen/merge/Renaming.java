package dev.chartermcp.codegen.merge;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces names in place and all at once, so that two may change places. A value of another type is left alone. */
final class Renaming {
    private Renaming() {}

    static void keys(JsonNode value, Map<String, String> names) {
        if (value instanceof ObjectNode object) {
            Map<String, JsonNode> fields = new LinkedHashMap<>();
            object.forEachEntry((key, field) -> fields.put(names.getOrDefault(key, key), field));
            object.removeAll().setAll(fields);
        }
    }

    static void elements(JsonNode value, Map<String, String> names) {
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            String name = names.get(value.path(i).asString(""));
            if (name != null) {
                value.asArray().set(i, name);
            }
        }
    }

    static void field(JsonNode holder, String key, Map<String, String> names) {
        String name = names.get(holder.path(key).asString(""));
        if (name != null) {
            holder.asObject().put(key, name);
        }
    }
}
