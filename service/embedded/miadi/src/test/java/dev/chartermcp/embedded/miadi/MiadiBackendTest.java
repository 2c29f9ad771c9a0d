package dev.chartermcp.embedded.miadi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MiadiBackendTest {
    private final TestMiadi miadi = TestMiadi.shared();

    @Test
    void everythingSurvivesARestart() {
        String session = miadi.post("/session/start", Map.of("persona", "miette-sprite", "mode", "desktop"))
                .ok()
                .at("/session/id")
                .asString();
        miadi.post("/memory", Map.of("key", "kept", "value", List.of(1, 2), "ttl", 60))
                .ok();
        miadi.post("/workflow/agent-notify", Map.of("agentId", "kept", "eventTypes", List.of("none")))
                .ok();
        miadi.post("/forge-state", Map.of("state", true)).ok();

        miadi.restart();

        assertThat(miadi.get("/session/current", "sessionId", session)
                        .ok()
                        .at("/session/currentMode")
                        .asString())
                .isEqualTo("desktop");
        assertThat(miadi.get("/memory", "key", "kept").ok().path("value")).hasToString("[1,2]");
        assertThat(miadi.get("/memory/meta", "key", "kept").ok().path("ttl").asInt())
                .isEqualTo(60);
        assertThat(miadi.get("/workflow/agent-notify", "agentId", "kept")
                        .ok()
                        .path("count")
                        .asInt())
                .isZero();
        assertThat(miadi.get("/forge-state").ok().path("isOpen").asBoolean()).isTrue();
    }

    @Test
    void withNoSettingsItIsClosedAndSaysWhatToSet() {
        try (var bare = new TestMiadi(Map.of())) {
            assertThat(bare.get("/forge-state").ok().path("isOpen")).hasToString("false");
            assertThat(bare.get("/users/ana/access").ok()).hasToString("{\"allowed\":false}");
            assertThat(bare.post("/ai", Map.of("prompt", "Hi")).refused(400, "LLM_NOT_CONFIGURED"))
                    .contains("LLM_BASE_URL");
            bare.send("POST", "/openai", Map.of("prompt", "Hi", "stream", true), "Accept", "text/event-stream")
                    .refused(400, "LLM_NOT_CONFIGURED");
            assertThat(bare.sendBare("POST", "/hooks/miadi/github", "{}", "X-GitHub-Event", "push")
                            .refused(403, "WEBHOOK_NOT_CONFIGURED"))
                    .contains("MIADI_WEBHOOK_SECRET");
        }
    }

    @Test
    void onlyListedUsersHaveAccess() {
        assertThat(miadi.get("/users/ana/access").ok()).hasToString("{\"allowed\":true,\"permission\":\"write\"}");
        assertThat(miadi.get("/users/b%3Dc%40example.com/access")
                        .ok()
                        .path("permission")
                        .asString())
                .isEqualTo("read");
        assertThat(miadi.get("/users/eve/access").ok().path("allowed")).hasToString("false");
        assertThatThrownBy(() -> new TestMiadi(Map.of("MIADI_USER_ACCESS", "ana=admin")))
                .hasMessageContaining("ana=admin");
    }

    @Test
    void aQueryThatBreaksTheContractIsRefused() {
        assertThat(miadi.get("/scan", "limit", "-1").refused(400, "VALIDATION_ERROR"))
                .contains("limit");
        assertThat(miadi.get("/session/list", "limit", "101").refused(400, "VALIDATION_ERROR"))
                .contains("limit");
    }

    @Test
    void everyTopicInTheContractHasAGuide() {
        JsonNode topics = Catalogue.load("miadi")
                .backend()
                .operation("getWorkflowHowto")
                .parameters()
                .get(0)
                .schema()
                .path("enum");

        assertThat(miadi.get("/workflow/howto").ok().path("availableTopics"))
                .hasSize(7)
                .isEqualTo(topics);
        topics.forEach(topic -> assertThat(miadi.get("/workflow/howto", "topic", topic.asString())
                        .ok()
                        .at("/guide/steps"))
                .isNotEmpty());
    }

    @Test
    void everyGlyphIsInACategory() {
        JsonNode map = miadi.get("/glyph-map").ok();

        assertThat(map.path("categories").valueStream().flatMap(glyphs -> TestMiadi.texts(glyphs, "").stream()))
                .isNotEmpty()
                .hasSameElementsAs(map.path("glyphs").propertyNames());
    }
}
