package dev.chartermcp.embedded.ignitionrag.traces;

import dev.chartermcp.common.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shortens the values that one record keeps, so that a long run with large values leaves a record of bounded size. */
public final class Abridger {
    private static final int EACH = 20_000;
    private static final int IN_ALL = 2_000_000;
    private static final int START = 200;

    private int remaining = IN_ALL;

    /** The value as JSON or, if that is too long, its length and its start. */
    public synchronized @Nullable JsonNode shorten(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        JsonNode json = Json.MAPPER.valueToTree(value);
        String text = json.toString();
        if (text.length() <= Math.max(2 * START, Math.min(EACH, remaining))) {
            remaining -= text.length();
            return json;
        }
        return Json.object()
                .put("shortened", true)
                .put("characters", text.length())
                .put("start", text.substring(0, text.offsetByCodePoints(0, START)));
    }
}
