package dev.chartermcp.embedded.ignitionrag.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AssistTest {
    private final ScriptedLlm endpoint = Equipped.MODEL;
    private final Llm llm = Llm.from(new Variables(endpoint.settings()));

    @BeforeEach
    void clearScript() {
        endpoint.reset();
    }

    @Test
    void selfQueryKeepsOnlyAFileThatExists() {
        endpoint.say("{\"query\": \"notice\", \"filename\": \"lease.md\"}");
        endpoint.say("{\"query\": \"notice\", \"filename\": \"invented.md\"}");
        QueryAssistant assistant = new QueryAssistant(llm);

        assertThat(assistant.selfQuery("Notice in the lease?", List.of("lease.md")))
                .isEqualTo(new QueryAssistant.SelfQuery("notice", "lease.md"));
        assertThat(assistant.selfQuery("Notice?", List.of("lease.md")).filename())
                .isNull();
    }

    @Test
    void rerankNeedsOneScoreForEachPassage() {
        endpoint.say("{\"scores\": [0.1, 1]}");
        endpoint.say("{\"scores\": [0.1]}");
        QueryAssistant assistant = new QueryAssistant(llm);

        assertThat(assistant.rerank("q", List.of("a", "b"))).containsExactly(0.1, 1.0);
        assertThatThrownBy(() -> assistant.rerank("q", List.of("a", "b"))).hasMessageContaining("1 scores for 2");
    }

    @Test
    void faithfulnessIsTheShareOfSupportedClaims() {
        endpoint.say("""
                {"claims": [{"claim": "Rent is 900", "supported": true}, {"claim": "Pets are fine", "supported": false}]}""");

        assertThat(new Judge(llm).faithfulness("Rent is 900 and pets are fine.", List.of("Rent is 900.")))
                .isEqualTo(new Verdict(0.5, "Not supported by the passages: Pets are fine"));
    }

    @Test
    void aScoreOutOfRangeIsAskedForAgain() {
        endpoint.say("{\"reason\": \"Polite.\", \"score\": 9}");
        endpoint.say("{\"reason\": \"Polite.\", \"score\": 0.9}");

        assertThat(new Judge(llm).criteria("Is polite", null, "Please")).isEqualTo(new Verdict(0.9, "Polite."));
    }
}
