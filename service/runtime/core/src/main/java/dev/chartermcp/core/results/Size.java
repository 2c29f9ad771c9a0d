package dev.chartermcp.core.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.ToolResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.JsonNode;

/** How many UTF-16 characters a value takes as compact JSON. Nothing here reads further than it must. */
final class Size {
    /** Every result is shorter than this. */
    static final int CAP = 40_000;

    /** For a page's data. The rest of the cap is for its notice. */
    static final int PAGE = 37_500;

    private Size() {}

    /** The value as it is sent, if that is under the cap. */
    static ToolResult.@Nullable Structured whole(JsonNode value) {
        var bytes = new CappedBytes();
        try {
            Json.MAPPER.writeValue(bytes, value);
        } catch (JacksonIOException overCap) {
            return null;
        }
        String json = bytes.written.toString(UTF_8);
        return json.length() < CAP ? new ToolResult.Structured(json) : null;
    }

    /** Exact up to {@code limit}, and otherwise some greater number. */
    static int of(JsonNode value, int limit) {
        if (value.isString()) {
            return of(value.stringValue(), limit);
        }
        if (!value.isContainer()) {
            boolean plain = value.isIntegralNumber() || value.isBoolean();
            return (plain ? value.asString() : Json.MAPPER.writeValueAsString(value)).length();
        }
        int size = value.isEmpty() ? 2 : 1;
        if (value.isArray()) {
            for (int i = 0; i < value.size() && size <= limit; i++) {
                size += of(value.get(i), limit - size) + 1;
            }
        }
        for (var entries = value.properties().iterator(); entries.hasNext() && size <= limit; ) {
            Map.Entry<String, JsonNode> entry = entries.next();
            size += of(entry.getKey(), limit - size) + 2;
            size += of(entry.getValue(), limit - size);
        }
        return size;
    }

    /** With its quotes. Exact up to {@code limit}, and otherwise some greater number. */
    static int of(String text, int limit) {
        int size = 2;
        for (int i = 0; i < text.length() && size <= limit; ) {
            int point = text.codePointAt(i);
            size += width(point);
            i += Character.charCount(point);
        }
        return size;
    }

    /** The longest piece of {@code text} that starts at {@code from} and fits {@code room}. No character is halved. */
    static String piece(String text, int from, int room) {
        int size = 2;
        int end = from;
        while (end < text.length()) {
            int point = text.codePointAt(end);
            size += width(point);
            if (size > room) {
                break;
            }
            end += Character.charCount(point);
        }
        return text.substring(from, end);
    }

    private static int width(int point) {
        return switch (point) {
            case '"', '\\', '\b', '\f', '\n', '\r', '\t' -> 2;
            default ->
                point < ' ' || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
                        ? 6
                        : Character.charCount(point);
        };
    }

    /** A character takes at most three bytes. */
    private static final class CappedBytes extends OutputStream {
        final ByteArrayOutputStream written = new ByteArrayOutputStream(0);

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            if (written.size() + length >= 3 * CAP) {
                throw new IOException("Over the cap");
            }
            written.write(bytes, from, length);
        }

        @Override
        public void write(int one) {
            written.write(one);
        }
    }
}
