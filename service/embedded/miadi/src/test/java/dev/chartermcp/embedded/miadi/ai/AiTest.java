package dev.chartermcp.embedded.miadi.ai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import dev.chartermcp.embedded.miadi.TestMiadi;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AiTest {
    private final TestMiadi miadi = TestMiadi.shared();

    @BeforeEach
    void forget() {
        TestMiadi.MODEL.reset();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/ai", "/openai"})
    void thePromptAndItsSettingsReachTheModel(String path) {
        TestMiadi.MODEL.say("Three months.");

        JsonNode answer = miadi.post(path, Map.of("prompt", "How long?", "modelId", "small", "temperature", 0.5))
                .ok();

        assertThat(answer.at("/choices/0/text").asString()).isEqualTo("Three months.");
        assertThat(answer.at("/choices/0/finish_reason").asString()).isEqualTo("stop");
        ScriptedLlm.Request sent = TestMiadi.MODEL.requests().get(0);
        assertThat(sent.text()).isEqualTo("How long?");
        assertThat(sent.body().path("model").asString()).isEqualTo("small");
        assertThat(sent.body().path("temperature").asDouble()).isEqualTo(0.5);
    }

    @Test
    void aStreamHoldsThePiecesAndThenEnds() {
        TestMiadi.MODEL.say("One\ntwo é three");

        List<String> events = miadi.send(
                        "POST", "/openai", Map.of("prompt", "Count", "stream", true), "Accept", "text/event-stream")
                .text()
                .lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> line.substring(5).strip())
                .toList();

        assertThat(events).hasSizeGreaterThan(3).last().isEqualTo("[DONE]");
        assertThat(events.stream()
                        .limit(events.size() - 1L)
                        .map(data ->
                                Json.MAPPER.readTree(data).at("/choices/0/text").asString())
                        .collect(Collectors.joining()))
                .isEqualTo("One\ntwo é three");
    }

    @Test
    void anUnknownModelIsA404() {
        TestMiadi.MODEL.fail(404, "{\"error\":\"No such model\"}");

        assertThat(miadi.post("/ai", Map.of("prompt", "Hi", "modelId", "nope")).refused(404, "LLM_MODEL_NOT_FOUND"))
                .contains("No such model");
    }
}
