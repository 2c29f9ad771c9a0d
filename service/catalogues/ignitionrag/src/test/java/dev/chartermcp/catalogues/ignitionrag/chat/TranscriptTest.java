package dev.chartermcp.catalogues.ignitionrag.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.Passage;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.codec.ServerSentEvent;
import tools.jackson.databind.node.ArrayNode;

class TranscriptTest {
    private final List<String> progress = new ArrayList<>();
    private final Transcript transcript = new Transcript((step, message) -> progress.add(step + " " + message));

    @Test
    void joinsChunksOfAllThreeForms() {
        hear("chunk", "\"Le délai\"");
        hear("chunk", "{\"content\":\" est de \"}");
        hear("chunk", "3.0");
        hear("chunk", " mois, \"true\" {");
        hear("chunk", " ");
        hear("chunk", "null");

        assertThat(transcript.completed().getAnswer()).isEqualTo("Le délai est de 3.0 mois, \"true\" { null");
    }

    @ParameterizedTest
    @CsvSource({"deep_synthesis, content", "deep_synthesis, result", "synthesis, content"})
    void theSynthesisIsTheAnswerOfDeepResearch(String event, String field) {
        hear("chunk", "\"notes\"");
        hear(event, "{\"" + field + "\":\"The conclusion.\"}");

        assertThat(transcript.completed().getAnswer()).isEqualTo("The conclusion.");
    }

    @Test
    void reportsStepsButNotEveryToken() {
        hear("heartbeat", "");
        hear("deep_status", "{\"message\":\"Planning\"}");
        hear("tool_call", "{\"name\":\"calculator\"}");
        hear("added_next_year", "{}");
        IntStream.range(0, 100).forEach(i -> hear("chunk", "a"));

        assertThat(progress).containsExactly("1 Planning", "2 Calling calculator", "3 Writing the answer");
        assertThat(transcript.completed().getToolsCalled()).containsExactly("calculator");
    }

    @Test
    @DisplayName("hundreds of long sources come back as the best 20 excerpts")
    void boundsSources() {
        ArrayNode sources = Json.array();
        IntStream.range(0, 300)
                .forEach(i -> sources.addObject()
                        .put("source", "doc" + i)
                        .put("score", i)
                        .put("content", "🙂".repeat(5000)));
        hear("sources", sources.toString());
        hear("sources", sources.toString());

        ChatWithAgentOutput output = transcript.completed();

        assertThat(output.getSources())
                .hasSize(20)
                .extracting(Passage::getSource)
                .startsWith("doc299", "doc298");
        assertThat(output.getSources().get(0).getContent()).endsWith("🙂…");
        assertThat(output.getOmittedSources()).isEqualTo(280);
        assertThat(Json.MAPPER.writeValueAsString(output).length()).isLessThan(40_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"error\":\"Bad key sk-1\"}",
                "{\"message\":\"Bad key sk-1\",\"code\":\"invalid sk-1\"}",
                "{\"error\":{\"message\":\"Bad key sk-1\"}}",
                "Bad key sk-1"
            })
    void anErrorWithNoCodeIsQuotedWithoutItsKey(String data) {
        assertThatThrownBy(() -> hear("error", data))
                .hasMessage("Bad key [secret]")
                .isInstanceOfSatisfying(
                        ToolException.class, error -> assertThat(error.code()).isEqualTo("AGENT_FAILED"));
    }

    @Test
    void anErrorThatTheBackendExplainsKeepsItsWords() {
        assertThatThrownBy(() -> hear("error", "{\"error\":\"No model\",\"code\":\"LLM_NOT_CONFIGURED\"}"))
                .hasMessage("No model");
    }

    @Test
    void aStreamWithoutEndIsCutOff() {
        String piece = "a ".repeat(500_000);

        assertThatThrownBy(() -> IntStream.range(0, 17).forEach(i -> hear("chunk", piece)))
                .hasMessageContaining("over 16000000 characters");
    }

    @Test
    void anAnswerThatWasCutOffIsPartialAndWarningsArePassedOn() {
        hear("chunk", "\"You may not\"");
        hear("done", "{\"cutOff\":\"Raise maxTokens.\",\"warnings\":[\"The desk is down.\"]}");

        ChatWithAgentOutput output = transcript.completed();

        assertThat(List.of(output.getStatus(), output.getAnswer(), output.getHint()))
                .containsExactly("partial", "You may not", "Raise maxTokens.");
        assertThat(output.getWarnings()).containsExactly("The desk is down.");
    }

    private void hear(String kind, String data) {
        transcript.add(ServerSentEvent.builder(data).event(kind).build());
    }
}
