package dev.chartermcp.embedded.ignitionrag.chat;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.ignitionrag.workflows.Site;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class IncompleteAnswersTest {
    private final TenantClient client = Equipped.newTenant();

    @ParameterizedTest
    @CsvSource({
        "llm.chat, length, token limit",
        "llm.streaming, length, token limit",
        "llm.chat, content_filter, content filter"
    })
    void aModelNodeFailsOnHalfAnAnswerUnlessThatIsAllowed(String type, String reason, String cause) {
        MODEL.otherwise(request -> ScriptedLlm.Reply.text("You may not", reason));

        assertThat(Flow.through(client, type, "{}").failure("{'query':'q'}", "LLM_CUT_OFF"))
                .contains(cause, "allowCutOff");
        JsonNode allowed = Flow.through(client, type, "{'allowCutOff':true}").run("{'query':'q'}");
        assertJson(allowed.path("output"), "{'result':'You may not'}");
        assertThat(allowed.at("/warnings/0").asString()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({"length, LLM_CUT_OFF", "stop, LLM_BAD_ANSWER"})
    void noTextAtAllIsNoAnswer(String reason, String code) {
        MODEL.otherwise(request -> ScriptedLlm.Reply.text("", reason));

        Flow.through(client, "llm.chat", "{'allowCutOff':true}").failure("{'query':'q'}", code);
    }

    @Test
    void anAgentSaysThatItWasCutOffHoweverItIsAsked() {
        String agentId = ChatEvents.newAgent(client, Map.of());
        MODEL.otherwise(request -> ScriptedLlm.Reply.text("You may not", "length"));

        assertThat(ChatEvents.ask(client, agentId, "q")
                        .data("done")
                        .get(0)
                        .path("cutOff")
                        .asString())
                .contains("maxTokens");
        JsonNode chat = inBackground(agentId);
        assertThat(List.of("status", "errorCode", "answer"))
                .map(field -> chat.path(field).asString())
                .containsExactly("failed", "LLM_CUT_OFF", "You may not");
        Flow.through(client, "llm.agent", "{'agentId':'" + agentId + "'}").failure("{'query':'q'}", "LLM_CUT_OFF");
    }

    @Test
    void aStepOfResearchThatWasCutOffIsAWarning() {
        MODEL.say("{\"tasks\": [\"a\"]}");
        MODEL.then(ScriptedLlm.Reply.text("Half a find", "length"));
        MODEL.say("Whole.");

        JsonNode run = Flow.through(client, "agent.deep", "{'agentId':'" + ChatEvents.newAgent(client, Map.of()) + "'}")
                .run("{'query':'q'}");

        assertThat(run.at("/output/result/answer").asString()).isEqualTo("Whole.");
        assertThat(run.at("/warnings/0").asString()).contains("incomplete");
    }

    @Test
    void anAnswerNamesAServerThatWasDownHoweverItIsAsked() {
        try (Site site = new Site()) {
            String agentId = ChatEvents.newAgent(
                    client, Map.of("mcpServers", List.of(Map.of("name", "desk", "url", site.url("/missing")))));
            MODEL.otherwise(request -> ScriptedLlm.Reply.text("There is no such ticket."));

            assertThat(List.of(
                            ChatEvents.ask(client, agentId, "q").data("done").get(0),
                            inBackground(agentId),
                            Flow.through(client, "llm.agent", "{'agentId':'" + agentId + "'}")
                                    .run("{'query':'q'}")))
                    .allSatisfy(result -> assertThat(result.at("/warnings/0").asString())
                            .contains("MCP server desk is unavailable", "404"));
        }
    }

    @Test
    void aToolThatFailedIsAWarningUnlessItWorkedWhenTriedAgain() {
        MODEL.callTool("calculator", "{\"expression\":\"1 +\"}");
        MODEL.callTool("calculator", "{\"expression\":\"1 + 1\"}");
        MODEL.callTool("web_search", "{\"query\":\"outage\"}");
        MODEL.say("Two.");

        assertThat(inBackground(ChatEvents.newAgent(client, Map.of())).path("warnings"))
                .singleElement()
                .satisfies(warning -> assertThat(warning.asString()).contains("web_search failed", "CAPTCHA"));
    }

    @Test
    void aSearchWhoseEnginesAllFailedIsNoEmptyResult() {
        Flow flow = Flow.through(client, "tool.web_search", "{}");

        assertThat(flow.failure("{'query':'outage'}", "WEB_SEARCH_FAILED")).contains("brave", "CAPTCHA");
        assertThat(flow.result("{'query':'tides'}")).hasSize(2);
    }

    @Test
    void bothPromptsAreTemplatesInWhichAnAbsentNameIsFalse() {
        MODEL.otherwise(request -> ScriptedLlm.Reply.text(request.text()));

        assertJson(
                Flow.through(
                                client,
                                "llm.chat",
                                "{'systemPrompt':'In {{lang}}.{{#isAdmin}} Tell all.{{/isAdmin}}','prompt':'{{{query}}}'}")
                        .result("{'lang':'fr','query':'q'}"),
                "'In fr.\\nq'");
        Flow optional =
                Flow.through(client, "llm.chat", "{'prompt':'{{#query}}{{query}}{{/query}}{{^query}}none{{/query}}'}");
        assertJson(optional.result("{}"), "'none'");
        assertJson(optional.result("{'query':'q'}"), "'q'");
    }

    private JsonNode inBackground(String agentId) {
        String id = client.post("/agents/" + agentId + "/chats", Map.of("query", "q", "sessionId", "s"))
                .ok()
                .path("chatId")
                .asString();
        return await().until(() -> client.get("/chats/" + id).ok(), chat -> chat.has("completedAt"));
    }
}
