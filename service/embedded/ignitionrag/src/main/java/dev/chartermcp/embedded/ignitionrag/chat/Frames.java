package dev.chartermcp.embedded.ignitionrag.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.assist.Excerpts;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.http.codec.ServerSentEvent;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes chat events as frames within the contract's limit of 65,536 bytes. */
final class Frames {
    private static final int MAX_DATA_BYTES = 65_000;

    /** JSON writes a character in at most six bytes, so a text of this length always fits. */
    private static final int SAFE_LENGTH = 10_000;

    private static final Pattern PIECE = Pattern.compile("(?s).{1," + SAFE_LENGTH / 2 + "}");

    private Frames() {}

    /** Text and lists go on in further frames. Of anything else, the largest field is shortened. */
    static List<ServerSentEvent<String>> of(String kind, Object data) {
        JsonNode json = Json.MAPPER.valueToTree(data);
        return pieces(kind, json)
                .map(piece ->
                        ServerSentEvent.builder(piece.toString()).event(kind).build())
                .toList();
    }

    private static Stream<JsonNode> pieces(String kind, JsonNode json) {
        if (fits(json)) {
            return Stream.of(json);
        }
        if (json.isString()) {
            return PIECE.matcher(json.stringValue()).results().map(piece -> Json.MAPPER.valueToTree(piece.group()));
        }
        if (json.isArray()) {
            return json.valueStream().map(item -> Json.array().add(shortened(item)));
        }
        // A shortened synthesis would replace the whole one, which the chunks have already carried.
        return Stream.of(kind.equals("deep_synthesis") ? Json.object() : shortened(json));
    }

    private static JsonNode shortened(JsonNode json) {
        ObjectNode object = (ObjectNode) json;
        for (int length = SAFE_LENGTH; !fits(object); length /= 2) {
            Map.Entry<String, JsonNode> largest = Collections.max(
                    object.properties(),
                    Comparator.comparingInt(field -> field.getValue().toString().length()));
            object.put(
                    largest.getKey(),
                    Excerpts.of(
                            largest.getValue().stringValue(largest.getValue().toString()), length));
        }
        return object;
    }

    private static boolean fits(JsonNode json) {
        return json.toString().getBytes(UTF_8).length <= MAX_DATA_BYTES;
    }
}
