package dev.chartermcp.embedded.ignitionrag.expressions;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.IntNode;

/** Lets one rendering of a template read JSON, and nothing else: the library's own collector would call Java methods. */
final class JsonCollector implements Mustache.Collector {
    /** Nested sections multiply, and need not write anything while they do. */
    private static final int MAX_ITEMS = 1_000_000;

    private static final String LENGTH = ".length";

    private int items;

    @Override
    public @Nullable Iterator<?> toIterator(Object value) {
        if (!(value instanceof JsonNode json)) {
            // The library stands an empty list in for an absent name, and takes what is not iterated for true.
            return value instanceof List<?> absent ? absent.iterator() : null;
        }
        // A section runs once for each item of a list, never for null, false, 0 or "", and once for anything else.
        boolean nothing = json.isNull()
                || json.equals(BooleanNode.FALSE)
                || "".equals(json.stringValue(null))
                || (json.isNumber() && json.numberValue().doubleValue() == 0);
        Stream<JsonNode> passes = json.isArray() || nothing ? json.valueStream() : Stream.of(json);
        return passes.map(this::visit).iterator();
    }

    @Override
    public Mustache.VariableFetcher createFetcher(Object context, String name) {
        return JsonCollector::fetch;
    }

    @Override
    public <K, V> Map<K, V> createFetcherCache() {
        return new HashMap<>();
    }

    private Object visit(JsonNode item) {
        if (++items > MAX_ITEMS) {
            throw NodeFailure.because(
                    "TEMPLATE_FAILED", "The template repeats more than %d times.".formatted(MAX_ITEMS));
        }
        return item;
    }

    private static Object fetch(Object context, String name) {
        JsonNode value = context instanceof JsonNode json ? member(json, name) : null;
        return value == null ? Template.NO_FETCHER_FOUND : value;
    }

    private static @Nullable JsonNode member(JsonNode json, String name) {
        if (!json.isArray()) {
            return name.endsWith(LENGTH) && !json.has(name) ? textLength(json, name) : json.get(name);
        }
        if (name.equals("length")) {
            return IntNode.valueOf(json.size());
        }
        return name.matches("\\d{1,9}") ? json.get(Integer.parseInt(name)) : null;
    }

    /** Found by its whole path, since a text that had a length of its own would hide a field of that name in its section. */
    private static @Nullable JsonNode textLength(JsonNode json, String path) {
        return json.at("/" + path.substring(0, path.length() - LENGTH.length()).replace('.', '/'))
                .stringValueOpt()
                .map(text -> IntNode.valueOf(text.codePointCount(0, text.length())))
                .orElse(null);
    }
}
