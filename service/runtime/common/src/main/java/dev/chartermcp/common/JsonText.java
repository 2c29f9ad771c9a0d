package dev.chartermcp.common;

import static java.nio.charset.StandardCharsets.UTF_8;

/** JSON as text that survives being stored or sent in UTF-8. */
public final class JsonText {
    private JsonText() {}

    /** By way of bytes, which escapes half of a surrogate pair. Left in a string, it would later become "?". */
    public static String of(Object value) {
        return new String(Json.MAPPER.writeValueAsBytes(value), UTF_8);
    }
}
