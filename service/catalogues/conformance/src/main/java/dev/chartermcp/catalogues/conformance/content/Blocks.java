package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.common.Json;
import java.util.List;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Sample content. */
public final class Blocks {
    static final JsonNode RED_PIXEL = media(
            "image",
            "image/png",
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC");
    static final JsonNode SILENCE =
            media("audio", "audio/wav", "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==");
    static final JsonNode NOTE = Json.object()
            .put("type", "resource")
            .set(
                    "resource",
                    Json.object()
                            .put("uri", "test://note")
                            .put("mimeType", "text/plain")
                            .put("text", "A note."));

    private Blocks() {}

    public static Mono<JsonNode> of(JsonNode... blocks) {
        return Mono.just(Json.array().addAll(List.of(blocks)));
    }

    public static JsonNode text(String text) {
        return Json.object().put("type", "text").put("text", text);
    }

    private static JsonNode media(String type, String mimeType, String base64) {
        return Json.object().put("type", type).put("mimeType", mimeType).put("data", base64);
    }
}
