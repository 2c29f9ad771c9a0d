package dev.chartermcp.spi;

import dev.chartermcp.common.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Something that a handler asks of the client: an MCP input request. */
public record Question(String method, ObjectNode params) {
    /** Asks the user to fill in a form, given as a flat JSON Schema. The answer has an {@code action} and {@code content}. */
    public static Question form(String message, JsonNode schema) {
        return new Question(
                "elicitation/create",
                Json.object().put("mode", "form").put("message", message).set("requestedSchema", schema));
    }

    /** Asks the client's model. The answer has its {@code content}. */
    public static Question model(String prompt, int maxTokens) {
        ObjectNode params = Json.object().put("maxTokens", maxTokens);
        params.putArray("messages")
                .addObject()
                .put("role", "user")
                .putObject("content")
                .put("type", "text")
                .put("text", prompt);
        return new Question("sampling/createMessage", params);
    }

    /** Asks which folders the client has open. The answer has its {@code roots}. */
    public static Question roots() {
        return new Question("roots/list", Json.object());
    }
}
