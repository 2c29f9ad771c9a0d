package dev.chartermcp.embedded.miadi.personas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.miadi.TestMiadi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PersonasTest {
    private final TestMiadi miadi = TestMiadi.shared();

    @Test
    void theHigherPriorityWinsAConflict() {
        Map<String, Object> request = Map.of(
                "persona",
                "mia-recursive-architect",
                "mode",
                "desktop",
                "context",
                List.of(
                        Map.of("name", "Screen", "type", "device", "value", "Small"),
                        Map.of("name", "screen", "type", "device", "value", List.of())));

        assertThat(miadi.post("/capabilities/resolve", request)
                        .ok()
                        .path("capabilities")
                        .valueStream()
                        .map(one -> one.path("id").asString() + " "
                                + one.path("source").asString()))
                .containsExactly(
                        "brief-answers context",
                        "file-editing mode",
                        "system-design persona",
                        "code-review persona",
                        "memory global");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            I'm going for a walk now              | walking                 | 1.0 | true
            Off for a LONG walk                   | walking                 | 0.9 | true
            I need Mia’s eye on this              | mia-recursive-architect | 1.0 | true
            No, ask Séraphine                     | seraphine-navigator     | 1.0 | false
            not walking but back at my desk       | desktop                 | 1.0 | true
            """)
    void aCueIsFound(String text, String target, double confidence, boolean autoSwitch) {
        JsonNode report = miadi.post("/cues/detect", Map.of("text", text)).ok();

        assertThat(TestMiadi.texts(report.path("detections"), "/targetId")).containsExactly(target);
        assertThat(report.at("/suggestedAction/confidence").asDouble()).isEqualTo(confidence);
        assertThat(report.at("/suggestedAction/autoSwitch").asBoolean()).isEqualTo(autoSwitch);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I can’t go for a walk",
                "Flying to Miami",
                "for a moment I thought you could walk",
                "I am not lost",
                "…"
            })
    void otherTalkIsNoCue(String text) {
        JsonNode report = miadi.post("/cues/detect", Map.of("text", text)).ok();

        assertThat(report.path("detections")).isEmpty();
        assertThat(report.has("suggestedAction")).isFalse();
    }

    @Test
    void whatIsActiveOrNotOfferedIsNotSuggested() {
        JsonNode session = miadi.post("/session/start", Map.of("persona", "miette-sprite", "mode", "walking"))
                .ok()
                .path("session");
        Map<String, Object> request = Map.of(
                "text",
                "Walking with Miette, Mia and Seraphine",
                "currentSession",
                session,
                "availablePersonas",
                List.of("miette-sprite", "seraphine-navigator"));

        assertThat(TestMiadi.texts(miadi.post("/cues/detect", request).ok().path("detections"), "/targetId"))
                .containsExactly("seraphine-navigator");
    }

    @Test
    void theOperatorsFileReplacesTheRosterOrStopsTheStart(@TempDir Path folder) throws IOException {
        ObjectNode roster = ((ObjectNode) miadi.get("/agent-info").ok()).without("examples");
        ObjectNode persona = (ObjectNode) roster.at("/personas/0");
        Path file = folder.resolve("personas.json");

        persona.put("id", "own");
        Files.writeString(file, "\uFEFF" + roster);
        assertThat(new Personas(new BackendFolder(folder)).defaultModeOf("own")).isEqualTo("desktop");

        persona.put("defaultMode", "desk");
        Files.writeString(file, roster.toString());
        assertThatThrownBy(() -> new Personas(new BackendFolder(folder)))
                .hasMessageContainingAll("personas.json", "no mode \"desk\"");

        persona.remove("triggers");
        Files.writeString(file, roster.toString());
        assertThatThrownBy(() -> new Personas(new BackendFolder(folder)))
                .hasMessageContainingAll("personas.json", "triggers");
    }
}
