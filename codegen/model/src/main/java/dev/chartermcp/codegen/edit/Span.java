package dev.chartermcp.codegen.edit;

import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Where a value stands in a text, by the offsets of its characters.
 *
 * @param entries the fields of an object, or the elements of a list
 * @param hasAlias whether a YAML alias stands anywhere in it
 */
record Span(Form form, int start, int end, List<Entry> entries, boolean hasAlias) {
    enum Form {
        SCALAR,
        /** In brackets or braces. */
        FLOW,
        /** By indentation. It runs from its first entry to the end of its last line. */
        BLOCK
    }

    /** It starts at its key or dash. In a block it ends with its last line, and so has any comment there. */
    record Entry(String key, int start, int keyEnd, int end, Span value) {}

    static Span scalar(int start, int end) {
        return new Span(Form.SCALAR, start, end, List.of(), false);
    }

    static Span of(Form form, int start, int end, List<Entry> entries) {
        return new Span(form, start, end, entries, entries.stream().anyMatch(entry -> entry.value.hasAlias));
    }

    static Span ofJson(String text) {
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            parser.nextToken();
            return read(parser, text);
        }
    }

    private static Span read(JsonParser parser, String text) {
        int start = here(parser);
        if (!parser.currentToken().isStructStart()) {
            int length = parser.getString().length();
            return scalar(
                    start,
                    parser.hasToken(JsonToken.VALUE_STRING)
                            ? (int) parser.currentLocation().getCharOffset()
                            : start + length);
        }
        List<Entry> entries = new ArrayList<>();
        while (!parser.nextToken().isStructEnd()) {
            int entryStart = here(parser);
            String key = "";
            int keyEnd = entryStart;
            if (parser.hasToken(JsonToken.PROPERTY_NAME)) {
                key = parser.currentName();
                parser.nextToken();
                keyEnd = text.lastIndexOf('"', here(parser) - 1) + 1;
            }
            Span value = read(parser, text);
            entries.add(new Entry(key, entryStart, keyEnd, value.end, value));
        }
        return of(Form.FLOW, start, here(parser) + 1, entries);
    }

    private static int here(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
