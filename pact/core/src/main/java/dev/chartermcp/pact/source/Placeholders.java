package dev.chartermcp.pact.source;

import dev.chartermcp.common.Json;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Fills in each {@code $name}. */
public record Placeholders(Map<String, String> values) {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$([a-z][A-Za-z]*)");

    public String fill(String text) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(valueOf(found.group(1))));
    }

    public JsonNode fill(JsonNode json) {
        if (json.isString()) {
            return StringNode.valueOf(fill(json.stringValue()));
        }
        if (json.isObject()) {
            ObjectNode filled = Json.object();
            json.forEachEntry((name, value) -> filled.set(name, fill(value)));
            return filled;
        }
        return json.isArray()
                ? Json.array().addAll(json.valueStream().map(this::fill).toList())
                : json;
    }

    static boolean areIn(String text) {
        return PLACEHOLDER.matcher(text).find();
    }

    /** The text as Pact writes such things, with <code>${name}</code>. */
    static String toExpression(String text) {
        return PLACEHOLDER.matcher(text).replaceAll("\\${$1}");
    }

    /** It throws an {@link IllegalArgumentException} if there is no such value. */
    public String valueOf(String name) {
        String value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("$" + name + " is not among the values in pact.yaml.");
        }
        return value;
    }
}
