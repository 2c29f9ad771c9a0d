package dev.chartermcp.embedded.miadi.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.miadi.TestMiadi;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SessionsTest {
    private final TestMiadi miadi = TestMiadi.shared();
    private final String user = Ids.next("user");

    @Test
    void aSwitchResolvesAgainAndMergesTheContextByName() {
        String id = start(List.of(variable("screen", "large"), variable("pace", "still")));

        JsonNode state = miadi.send(
                        "PUT",
                        "/session/switch-mode",
                        Map.of(
                                "sessionId",
                                id,
                                "newMode",
                                "walking",
                                "contextOverrides",
                                List.of(variable("pace", "slow"))))
                .ok();

        assertThat(TestMiadi.texts(state.path("currentContext"), "/value")).containsExactly("large", "slow");
        assertThat(TestMiadi.texts(state.path("availableCapabilities"), "/id"))
                .contains("diagrams", "voice-notes")
                .doesNotContain("file-editing");
    }

    @Test
    void aNewPersonaKeepsTheModeUnlessToldNotTo() {
        String id = start(List.of());

        assertThat(miadi.send("PUT", "/session/switch-persona", Map.of("sessionId", id, "newPersona", "miette-sprite"))
                        .ok()
                        .at("/session/currentMode")
                        .asString())
                .isEqualTo("desktop");
        assertThat(miadi.send(
                                "PUT",
                                "/session/switch-persona",
                                Map.of("sessionId", id, "newPersona", "miette-sprite", "preserveMode", false))
                        .ok()
                        .at("/session/currentMode")
                        .asString())
                .isEqualTo("walking");
    }

    @Test
    void anUnknownModeSuggestsTheNearestAndChangesNothing() {
        String id = start(List.of());

        assertThat(miadi.send("PUT", "/session/switch-mode", Map.of("sessionId", id, "newMode", "Walk"))
                        .refused(404, "NOT_FOUND"))
                .contains("\"walking\"");
        assertThat(miadi.get("/session/current", "sessionId", id)
                        .ok()
                        .at("/session/currentMode")
                        .asString())
                .isEqualTo("desktop");
    }

    @Test
    void sessionsAreListedByActivityAndEndAfterAnIdleDay() {
        String used = start(List.of());
        String idle = start(List.of());
        TestMiadi.advance(Duration.ofHours(23));
        assertThat(miadi.get("/session/current", "sessionId", used).text())
                .containsPattern("\"lastActivity\":\\d{10}[,}]");
        assertThat(listed("0")).containsExactly(used, idle);
        assertThat(listed("1")).containsExactly(idle);

        TestMiadi.advance(Duration.ofHours(1));

        assertThat(listed("0")).containsExactly(used);
        miadi.get("/session/current", "sessionId", idle).refused(404, "NOT_FOUND");
    }

    @Test
    void aSessionEndsOnce() {
        String path = "/session/end?sessionId=" + start(List.of());

        miadi.send("DELETE", path, "").ok();

        miadi.send("DELETE", path, "").refused(404, "NOT_FOUND");
        assertThat(listed("0")).isEmpty();
    }

    private String start(List<Map<String, String>> context) {
        return miadi.post(
                        "/session/start",
                        Map.of(
                                "persona",
                                "mia-recursive-architect",
                                "mode",
                                "desktop",
                                "userId",
                                user,
                                "contextOverrides",
                                context))
                .ok()
                .at("/session/id")
                .asString();
    }

    private List<String> listed(String offset) {
        return TestMiadi.texts(
                miadi.get("/session/list", "userId", user, "offset", offset)
                        .ok()
                        .path("sessions"),
                "/id");
    }

    private static Map<String, String> variable(String name, String value) {
        return Map.of("name", name, "type", "custom", "value", value);
    }
}
