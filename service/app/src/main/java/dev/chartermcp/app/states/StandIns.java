package dev.chartermcp.app.states;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.OpenPath;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a backend under verification would otherwise need the internet for: a scripted model and a web page. */
@RestController
final class StandIns {

    static final String MODEL_PATH = "/pact/model";
    static final String PAGE_PATH = "/pact/page";

    private static final String ANSWER = "This answer is scripted, for Pact verification.";

    private volatile CompletableFuture<Boolean> mayAnswer = CompletableFuture.completedFuture(true);

    /** Keeps the model silent until the state ends, so that whatever asks it is still running. */
    void holdModel(Scene scene) {
        var released = new CompletableFuture<Boolean>();
        mayAnswer = released;
        scene.onTeardown(() -> released.complete(true));
    }

    @Bean
    OpenPath pagePath() {
        return new OpenPath(PAGE_PATH);
    }

    @GetMapping(path = PAGE_PATH, produces = MediaType.TEXT_HTML_VALUE)
    String page() {
        return "<html><head><title>Terms</title></head><body><p>Invoices are due within thirty days.</p></body></html>";
    }

    @PostMapping(MODEL_PATH + "/chat/completions")
    Mono<ResponseEntity<byte[]>> complete(@RequestBody JsonNode request) {
        boolean streamed = request.path("stream").asBoolean(false);
        ObjectNode completion = Json.object().put("id", "scripted").put("model", "scripted");
        completion
                .putObject("usage")
                .put("prompt_tokens", 0)
                .put("completion_tokens", 0)
                .put("total_tokens", 0);
        completion
                .putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", "stop")
                .putObject(streamed ? "delta" : "message")
                .put("role", "assistant")
                .put("content", answer(request));
        String body = streamed ? "data: " + completion + "\n\ndata: [DONE]\n\n" : completion.toString();
        return Mono.fromFuture(mayAnswer, true)
                .thenReturn(ResponseEntity.ok()
                        .contentType(streamed ? MediaType.TEXT_EVENT_STREAM : MediaType.APPLICATION_JSON)
                        .body(body.getBytes(UTF_8)));
    }

    private static String answer(JsonNode request) {
        JsonNode schema = request.at("/response_format/json_schema/schema");
        return schema.isObject() ? instanceOf(schema).toString() : ANSWER;
    }

    private static JsonNode instanceOf(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.path("enum").path(0);
        }
        ObjectNode object = Json.object();
        schema.path("properties").forEachEntry((name, property) -> object.set(name, instanceOf(property)));
        return switch (schema.path("type").asString("")) {
            case "object" -> object;
            case "array" -> Json.array().add(instanceOf(schema.path("items")));
            case "number", "integer" -> object.numberNode(1);
            case "boolean" -> object.booleanNode(true);
            default -> object.stringNode(ANSWER);
        };
    }
}
