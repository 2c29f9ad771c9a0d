package dev.chartermcp.nodes;

import dev.chartermcp.nodes.graph.Problem;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Recognises the keys of model providers, which must never be stored in a graph. */
public final class ProviderKeys {
    /** The prefixes of OpenAI, Anthropic, OpenRouter, Google, Groq, Hugging Face, xAI and Jina. */
    private static final Pattern KEY =
            Pattern.compile("(?<![\\w-])(?:(?:sk-|AIza|xai-)[\\w-]{20}|(?:gsk|hf|jina)_[A-Za-z0-9]{20})");

    private static final Pattern NAME = Pattern.compile("(?i)(?:api|provider)[_-]?key$");

    private ProviderKeys() {}

    public static boolean inText(String text) {
        return KEY.matcher(text).find();
    }

    public static Problem problem(String field) {
        return new Problem(
                "PROVIDER_KEY_IN_GRAPH",
                field + " holds a model provider's key, and a graph must never hold one.",
                "Remove it. Keys belong in the platform's own model settings.");
    }

    static boolean inValue(JsonNode value) {
        return value.isString()
                ? inText(value.stringValue())
                : value.valueStream().anyMatch(ProviderKeys::inValue);
    }

    /** Whether this field, or one inside it, has a name such as {@code openaiApiKey} and holds text. */
    static boolean byName(String name, JsonNode value) {
        if (value.isString()) {
            return !value.stringValue().isBlank() && NAME.matcher(name).find();
        }
        return value.isArray()
                ? value.valueStream().anyMatch(item -> byName(name, item))
                : value.propertyStream().anyMatch(field -> byName(field.getKey(), field.getValue()));
    }
}
