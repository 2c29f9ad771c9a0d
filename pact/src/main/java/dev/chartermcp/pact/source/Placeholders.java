package dev.chartermcp.pact.source;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

    static Set<String> namesIn(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The text as Pact writes such things, with <code>${name}</code>. */
    static String toExpression(String text) {
        return PLACEHOLDER.matcher(text).replaceAll("\\${$1}");
    }

    private String valueOf(String name) {
        return requireNonNull(values.get(name), () -> "$" + name + " is not among the values in pact.yaml");
    }
}
