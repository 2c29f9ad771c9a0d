package dev.chartermcp.server.miadi.memory;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The real backend keeps sessions among the keys, under names that it does not publish. Only their shape tells. */
final class SessionValues {
    private static final String PERSONA = "activePersona";

    private SessionValues() {}

    /** Whether a value, or the JSON text in it, holds a session of someone other than {@code caller}. */
    static boolean holdsAnothers(@Nullable JsonNode value, Caller caller) {
        if (value == null) {
            return false;
        }
        if (value.isString()) {
            return value.stringValue().contains(PERSONA) && holdsAnothers(parsed(value.stringValue()), caller);
        }
        for (JsonNode part : value) {
            if (holdsAnothers(part, caller)) {
                return true;
            }
        }
        return isAnothers(value, caller);
    }

    private static boolean isAnothers(JsonNode value, Caller caller) {
        return value.has(PERSONA)
                && value.has("currentMode")
                && value.hasNonNull("userId")
                && !value.get("userId").asString("").equals(caller.userId());
    }

    private static @Nullable JsonNode parsed(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException plainText) {
            return null;
        }
    }
}
