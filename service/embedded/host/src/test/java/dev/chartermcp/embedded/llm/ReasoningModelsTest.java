package dev.chartermcp.embedded.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.llm.ScriptedLlm.Reply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The refusals and fields are those that users of OpenAI, Gemini and DeepSeek have reported. */
class ReasoningModelsTest {
    private static final Prompt TUNED = Prompt.of("Hello").temperature(0.7).maxTokens(50);

    @AutoClose
    private final ScriptedLlm endpoint = ScriptedLlm.start();

    private final Llm llm = Llm.from(new Variables(endpoint.settings()));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aModelThatRefusesAParameterIsAskedItsOwnWayFromThenOn(boolean streamed) {
        endpoint.otherwise(request -> {
            JsonNode body = request.body();
            if (body.path("model").asString().equals("plain")) {
                return Reply.text("Plain.");
            }
            return body.has("max_tokens")
                    ? refusal(
                            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
                    : body.has("temperature")
                            ? refusal("Unsupported value: 'temperature' does not support 0.7 with this model.")
                            : Reply.text("Up to " + body.path("max_completion_tokens"));
        });

        assertThat(ask(TUNED, streamed).text()).isEqualTo("Up to 50");
        ask(TUNED, streamed);
        ask(TUNED.model("plain"), streamed);

        assertThat(endpoint.requests()).hasSize(5);
        assertThat(endpoint.requests().get(4).body().propertyNames()).contains("max_tokens", "temperature");
    }

    @ParameterizedTest
    @CsvSource({
        "temperature: range: 0..1, 1",
        "max_tokens is too large: 50, 1",
        "Unsupported max_tokens and temperature, 2"
    })
    void anyOtherRefusalIsReported(String message, int requests) {
        endpoint.otherwise(request -> refusal(message));

        assertThatThrownBy(() -> llm.complete(TUNED)).hasMessageContaining(message);
        assertThat(endpoint.requests()).hasSize(requests);
    }

    /** Gemini gives its calls no index, signs only the first, and says "stop". */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thoughtsGoBackWithTheirCallsToTheirAuthorAlone(boolean streamed) {
        String signed = """
                {"id":"a","type":"function","function":{"name":"f","arguments":"{}"},"extra_content":{"google":{"thought_signature":"c2ln"}}}""";
        String unsigned = """
                {"id":"b","type":"function","function":{"name":"g","arguments":"{}"}}""";
        endpoint.then((request, exchange) -> ScriptedWire.complete(
                request.body(),
                exchange,
                message("Let me see.", signed + "," + unsigned),
                List.of(message("Let me ", ""), message("see.", ""), message(null, signed), message(null, unsigned)),
                "stop"));
        endpoint.say("Done.");

        Completion asking = ask(TUNED, streamed);
        Prompt next = TUNED.then(asking.asMessage());
        ask(next, streamed);

        assertThat(asking.text()).isEmpty();
        JsonNode sent = endpoint.requests().get(1).body();
        assertThat(sent.at("/messages/1/reasoning_content").asString()).isEqualTo("Let me see.");
        assertThat(sent.at("/messages/1/tool_calls"))
                .isEqualTo(Json.MAPPER.readTree("[" + signed + "," + unsigned + "]"));
        assertThat(sent.toString()).containsOnlyOnce("extra_content");
        try (ScriptedLlm other = ScriptedLlm.start()) {
            other.say("Done.");
            Llm.from(new Variables(other.settings())).complete(next);

            assertThat(other.requests().get(0).body().toString()).doesNotContain("extra_content", "reasoning_content");
        }
    }

    @Test
    void jsonIsReadFromBehindAModelsThoughts() {
        endpoint.say("<think>\nPerhaps {}.\n</think>\n\n{\"a\":1}");

        assertThat(llm.structured(TUNED, Json.object().put("type", "object"))).hasToString("{\"a\":1}");
    }

    private Completion ask(Prompt prompt, boolean streamed) {
        return streamed ? llm.stream(prompt, token -> {}) : llm.complete(prompt);
    }

    private static ObjectNode message(String thoughts, String calls) {
        return Json.object()
                .put("role", "assistant")
                .put("reasoning_content", thoughts)
                .set("tool_calls", Json.MAPPER.readTree("[" + calls + "]"));
    }

    /** In a list, as Gemini's are. */
    private static Reply refusal(String message) {
        return Reply.failure(400, "[{\"error\":{\"message\":\"" + message + "\"}}]");
    }
}
