package dev.chartermcp.embedded.ignitionrag.chat;

import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.ask;
import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.newAgent;
import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ChatTest {
    private final TenantClient client = Equipped.newTenant();

    @Test
    void answersFromItsCollectionWithItsPublishedSkills() {
        String agentId = newAgent(
                client,
                Map.of(
                        "collectionId",
                        Equipped.handbook(client),
                        "topK",
                        1,
                        "temperature",
                        20,
                        "systemPrompt",
                        "You are a clerk.",
                        "skillIds",
                        List.of(skill("Quote the clause.", "published"), skill("Speak in rhyme.", "draft"))));
        MODEL.say("Three months, says lease.md.");

        ChatEvents chat = ask(client, agentId, "What is the notice period?");

        assertThat(chat.answer()).isEqualTo("Three months, says lease.md.");
        assertThat(chat.data("sources").get(0).findValuesAsString("source")).containsExactly("lease.md");
        ScriptedLlm.Request asked = MODEL.requests().get(0);
        assertThat(asked.text())
                .contains("You are a clerk.", "Quote the clause.", "notice period is three months")
                .doesNotContain("rhyme", "bicycles");
        assertThat(asked.body().path("temperature").asDouble()).isEqualTo(0.2);
        assertThat(lastTrace(agentId).path("spans"))
                .extracting(span -> span.path("kind").asString())
                .containsExactly("retrieval", "llm");
    }

    @Test
    void citesAsItsCollectionSays() {
        String collectionId = Equipped.handbook(client);
        var config = Map.of("features", Map.of("citations", true), "llm", Map.of("citationFormat", "footnote"));
        client.put("/collections/" + collectionId + "/rag-config", config).ok();
        MODEL.say("Three months.");

        ask(client, newAgent(client, Map.of("collectionId", collectionId)), "Notice?")
                .answer();

        assertThat(MODEL.requests().get(0).text()).contains("numbered footnote");
    }

    @Test
    void dropsPassagesUnderTheThreshold() {
        MODEL.say("I do not know.");

        ask(
                        client,
                        newAgent(client, Map.of("collectionId", Equipped.handbook(client), "scoreThreshold", 99)),
                        "Is there a notice period for bicycles?")
                .answer();

        assertThat(MODEL.requests().get(0).text()).contains("found nothing");
    }

    @Test
    void aSessionRemembersWithinItsWindowAndForOneUser() {
        String agentId = newAgent(client, Map.of("contextWindowSize", 2));
        MODEL.otherwise(request -> ScriptedLlm.Reply.text("Re " + request.lastMessage()));
        TenantClient admin =
                Equipped.BACKEND.as(Tenant.organization(client.tenant().organizationId()));

        for (String query : List.of("one", "two", "three")) {
            ChatEvents.of(client, agentId, Map.of("query", query, "sessionId", "s"))
                    .answer();
        }
        ChatEvents.of(admin, agentId, Map.of("query", "four", "sessionId", "s")).answer();
        ChatEvents.of(
                        client,
                        agentId,
                        Map.of(
                                "query",
                                "five",
                                "sessionId",
                                "s",
                                "history",
                                List.of(Map.of("role", "user", "content", "zero"))))
                .answer();

        assertThat(MODEL.requests())
                .extracting(ScriptedLlm.Request::text)
                .containsExactly("one", "one\nRe one\ntwo", "two\nRe two\nthree", "four", "zero\nfive");
    }

    @Test
    void deepModePlansResearchesAndSynthesises() {
        String agentId = newAgent(client, Map.of("collectionId", Equipped.handbook(client), "topK", 1));
        MODEL.say("{\"tasks\": [\"What is the notice period?\", \"Where are bicycles kept?\"]}");
        MODEL.say("Three months.");
        MODEL.say("In the cellar.");
        MODEL.say("Give three months' notice and clear the cellar.");

        ChatEvents chat = ChatEvents.of(
                client, agentId, Map.of("query", "How do I move out?", "sessionId", "s", "depth", "deep"));

        assertThat(chat.answer()).isEqualTo("Give three months' notice and clear the cellar.");
        assertThat(chat.data("deep_synthesis").get(0).path("content").asString())
                .isEqualTo(chat.answer());
        assertThat(chat.data("deep_finding"))
                .extracting(event -> event.path("content").asString())
                .containsExactly("Three months.", "In the cellar.");
        assertThat(chat.data("sources"))
                .extracting(found -> found.at("/0/source").asString())
                .containsExactly("lease.md", "rules.md");
        assertThat(MODEL.requests().get(3).text()).contains("Three months.", "In the cellar.", "How do I move out?");
    }

    @Test
    void aFailingModelEndsTheStreamWithItsErrorUnlessThereIsAFallback() {
        String alone = newAgent(client, Map.of());
        MODEL.otherwise(request -> ScriptedLlm.Reply.failure(401, "{}"));
        Equipped.SPARE.say("Here.");

        assertThat(ask(client, alone, "Hello").data("error").get(0).path("code").asString())
                .isEqualTo("LLM_KEY_REFUSED");
        assertThat(lastTrace(alone).path("error").asString()).contains("HTTP 401");
        assertThat(ask(client, newAgent(client, Map.of("fallbackLlmConfigId", "spare")), "Hello")
                        .answer())
                .isEqualTo("Here.");
    }

    @Test
    void longAnswersAndResultsStayWithinTheFrameLimit() {
        String answer = "日🙂".repeat(20_000);
        MODEL.callTool("calculator", "{\"expression\": \"" + answer + "\"}");
        MODEL.say(answer);

        assertThat(ask(client, newAgent(client, Map.of()), "Go on").answer()).isEqualTo(answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/chat/stream", "/chats"})
    void refusesBeforeItBegins(String route) {
        var request = Map.of("query", "Hello", "sessionId", "s");
        TenantClient modelless = TestBackend.shared().newTenant();
        String path = "/agents/" + newAgent(client, Map.of());

        assertThat(modelless
                        .post("/agents/" + newAgent(modelless, Map.of()) + route, request)
                        .refused(400, "LLM_NOT_CONFIGURED"))
                .contains("LLM_BASE_URL");
        client.strangers()
                .forEach(stranger -> stranger.post(path + route, request).refused(404, "NOT_FOUND"));
        client.post(path + route, Map.of("query", " ", "sessionId", "s")).refused(400, "VALIDATION_ERROR");
        client.patch(path, Map.of("isActive", false)).ok();
        client.post(path + route, request).refused(400, "AGENT_INACTIVE");
        assertThat(MODEL.requests()).isEmpty();
    }

    @Test
    void aBackgroundChatIsPolledByItsOwner() {
        MODEL.say("Three months.");

        String path = start(newAgent(client, Map.of("collectionId", Equipped.handbook(client), "topK", 1)));

        JsonNode chat = await().until(() -> client.get(path).ok(), run -> run.has("completedAt"));
        assertThat(chat.path("answer").asString()).isEqualTo("Three months.");
        assertThat(chat.at("/sources/0/source").asString()).isEqualTo("lease.md");
        assertThat(client.delete(path).ok().path("status").asString()).isEqualTo("completed");
        client.strangers().forEach(stranger -> stranger.get(path).refused(404, "NOT_FOUND"));
    }

    @Test
    void aCancelledChatCallsNothingMore() {
        String agentId = newAgent(client, Map.of());
        CountDownLatch cancelled = new CountDownLatch(1);
        MODEL.then(ScriptedLlm.Reply.toolCall("current_date", "{}").after(cancelled));
        String path = start(agentId);
        await().until(() -> !MODEL.requests().isEmpty());

        assertThat(client.delete(path).ok().path("status").asString()).isEqualTo("cancelled");
        cancelled.countDown();

        await().until(() -> lastTrace(agentId).path("status").asString().equals("cancelled"));
        assertThat(MODEL.requests()).hasSize(1);
    }

    @Test
    void aChatThatARestartInterruptedReadsAsFailed() {
        MODEL.then(ScriptedLlm.Reply.text("Too late.").after(new CountDownLatch(1)));
        String path = start(newAgent(client, Map.of()));
        await().until(() -> !MODEL.requests().isEmpty());

        Equipped.BACKEND.restart();

        assertThat(client.get(path).ok().path("errorCode").asString()).isEqualTo("INTERRUPTED");
    }

    private String start(String agentId) {
        var request = Map.of("query", "What is the notice period?", "sessionId", "s");
        return "/chats/"
                + client.post("/agents/" + agentId + "/chats", request)
                        .ok()
                        .path("chatId")
                        .asString();
    }

    private JsonNode lastTrace(String agentId) {
        return client.get("/traces/"
                        + client.get("/traces?agentId=" + agentId)
                                .ok()
                                .at("/0/id")
                                .asString())
                .ok();
    }

    private String skill(String instructions, String status) {
        return client.post("/agents/skills", Map.of("name", "Style", "instructions", instructions, "status", status))
                .ok()
                .path("id")
                .asString();
    }
}
