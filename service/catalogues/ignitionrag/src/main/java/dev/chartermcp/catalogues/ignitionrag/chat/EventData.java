package dev.chartermcp.catalogues.ignitionrag.chat;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The data of a chat event, which the platform sends as JSON or as bare text. */
record EventData(String raw, JsonNode json) {
    static EventData of(@Nullable String data) {
        String raw = requireNonNullElse(data, "");
        try {
            return new EventData(raw, Json.MAPPER.readTree(raw));
        } catch (JacksonException bareText) {
            return new EventData(raw, StringNode.valueOf(raw));
        }
    }

    /** The first of these fields that holds a string. */
    Optional<String> field(String... names) {
        return Stream.of(names)
                .map(json::path)
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .findFirst();
    }

    /** Such a field, or else the whole as text. A piece of an answer such as {@code 42} is text, not a number. */
    String text(String... names) {
        return field(names).orElseGet(() -> json.isString() ? json.asString() : raw);
    }
}
