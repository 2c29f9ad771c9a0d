package dev.chartermcp.embedded.llm;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Gets JSON of a given shape from a model, whether or not its endpoint enforces {@code response_format}. */
final class StructuredAnswer {
    private static final int ATTEMPTS = 2;

    private final JsonNode schema;
    private final SchemaCheck check;

    StructuredAnswer(JsonNode schema) {
        this.schema = schema;
        check = new SchemaCheck(schema);
    }

    JsonNode from(Llm llm, Prompt question) {
        Prompt prompt =
                question.schema(schema).system("Answer with JSON alone, conforming to this JSON Schema: " + schema);
        String fault = "";
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Completion answer = llm.complete(prompt);
            Optional<JsonNode> json = parse(answer.text());
            fault = json.map(this::problems).orElse("It is not valid JSON.");
            if (fault.isEmpty()) {
                return json.orElseThrow();
            }
            if (answer.cutOff().isPresent()) {
                throw LlmException.cutOff(answer.cutOff().orElseThrow());
            }
            prompt = prompt.then(answer.asMessage()).then(Message.user(fault + " Answer again, with JSON alone."));
        }
        throw LlmException.badAnswer("The model's answer did not fit the schema, even when asked again. " + fault);
    }

    private String problems(JsonNode value) {
        return check.problems(value).stream().map(SchemaProblem::message).collect(joining(" "));
    }

    private static Optional<JsonNode> parse(String text) {
        // A local reasoning model writes its thoughts first.
        String unfenced = text.replaceFirst("(?s)^\\s*<think>.*?</think>", "")
                .strip()
                .replaceFirst("^```(json)?", "")
                .replaceFirst("```$", "");
        try {
            return Optional.of(Json.MAPPER.readTree(unfenced)).filter(json -> !json.isMissingNode());
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }
}
