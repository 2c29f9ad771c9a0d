package dev.chartermcp.embedded.miadi.memory;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** What each type of key may hold. */
final class MemoryTypes {
    static final String ANY = "string";

    private MemoryTypes() {}

    /** The published API takes only text, so its clients send a hash or a list as JSON in a string. */
    static JsonNode valueAs(String type, JsonNode given) {
        if (type.equals(ANY)) {
            return given;
        }
        JsonNode value = given.isString() ? parsed(given) : given;
        boolean isHash = type.equals("hash");
        if (isHash ? !value.isObject() : !value.isArray()) {
            throw ApiException.invalid("The value of a %s must be an %s. Leave type out to store any value."
                    .formatted(type, isHash ? "object" : "array"));
        }
        return value;
    }

    private static JsonNode parsed(JsonNode text) {
        try {
            return Json.MAPPER.readTree(text.stringValue());
        } catch (JacksonException plainText) {
            return text;
        }
    }
}
