package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.catalogues.conformance.content.Blocks;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The questions that these tools ask, and their way of answering. */
final class Script {
    static final Question NAME = form("What is your name?", "name", "string");
    static final Question COLOUR = form("Which colour do you like?", "color", "string");
    static final Question OK = form("Shall I go on?", "ok", "boolean");
    static final Question CAPITAL = Question.model("Which city is the capital of France?", 100);

    private Script() {}

    /** Asks, and repeats the answers as text. */
    static Mono<JsonNode> repeat(ToolContext context, Map<String, Question> questions) {
        return context.ask(questions).flatMap(answers -> say("You said " + answers));
    }

    static Mono<JsonNode> say(String text) {
        return Blocks.of(Blocks.text(text));
    }

    private static Question form(String message, String field, String type) {
        ObjectNode schema = Json.object().put("type", "object");
        schema.putArray("required").add(field);
        schema.putObject("properties").putObject(field).put("type", type);
        return Question.form(message, schema);
    }
}
