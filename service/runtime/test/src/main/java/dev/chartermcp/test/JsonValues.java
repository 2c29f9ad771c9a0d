package dev.chartermcp.test;

import dev.chartermcp.common.Json;

/** The rule for every JSON that a test gives: a string is JSON text, and anything else is written as JSON. */
final class JsonValues {
    private JsonValues() {}

    static String text(Object json) {
        return json instanceof CharSequence text ? text.toString() : Json.MAPPER.writeValueAsString(json);
    }
}
