package dev.chartermcp.embedded.ignitionrag.agenttools;

import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.ask;
import static dev.chartermcp.embedded.ignitionrag.chat.ChatEvents.newAgent;
import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.chat.ChatEvents;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AgentToolsTest {
    private final TenantClient client = Equipped.newTenant();

    @Test
    void runsBuiltInToolsAndGivesTheModelTheirResults() {
        MODEL.callTool("calculator", "{\"expression\": \"(0.1 + 0.2) * 100\"}");
        MODEL.callTool("current_date", "");
        MODEL.callTool("web_search", "{\"query\": \"tea\"}");
        MODEL.say("Done.");

        ChatEvents chat = ask(client, newAgent(client, Map.of()), "Go");

        assertThat(chat.answer()).isEqualTo("Done.");
        assertThat(MODEL.requests().get(1).lastMessage()).isEqualTo("30");
        assertThat(Instant.parse(chat.toolResults().get(1).path("now").asString()))
                .isBeforeOrEqualTo(Instant.now());
        assertThat(MODEL.requests().get(3).lastMessage()).contains("https://one.example");
    }

    @Test
    void tellsTheModelWhatWasWrongWithACall() {
        var guarded = Map.of("id", "current_date", "humanInTheLoop", true);
        MODEL.callTool("calculater", "{}");
        MODEL.callTool("calculator", "{\"expression\":");
        MODEL.callTool("current_date", "{}");
        MODEL.say("I could not.");

        ChatEvents chat =
                ask(client, newAgent(client, Map.of("enabledBuiltinTools", List.of("calculator", guarded))), "Go");

        assertThat(chat.toolResults())
                .extracting(result -> result.path("code").asString())
                .containsExactly("UNKNOWN_TOOL", "VALIDATION_ERROR", "APPROVAL_REQUIRED");
        assertThat(MODEL.requests().get(0).toolNames()).containsExactly("current_date", "calculator");
    }

    @Test
    void aModelThatNeverStopsCallingIsMadeToAnswer() {
        MODEL.otherwise(request -> request.toolNames().isEmpty()
                ? ScriptedLlm.Reply.text("Enough.")
                : ScriptedLlm.Reply.toolCall("current_date", "{}"));

        ChatEvents chat = ask(client, newAgent(client, Map.of()), "Go");

        assertThat(chat.answer()).isEqualTo("Enough.");
        assertThat(chat.toolResults()).hasSize(8);
    }

    @Test
    void delegatesToASubAgentButNotInACircle() {
        String expert = newAgent(client, Map.of("name", "Tax expert", "systemPrompt", "You know tax."));
        String clerk = newAgent(client, Map.of("subAgentIds", List.of(expert)));
        client.patch("/agents/" + expert, Map.of("subAgentIds", List.of(clerk))).ok();
        MODEL.callTool("ask_tax_expert", "{\"query\": \"The rate?\"}");
        MODEL.callTool("ask_clerk", "{\"query\": \"You tell me\"}");
        MODEL.say("20 percent.");
        MODEL.say("The expert says 20.");

        assertThat(ask(client, clerk, "Go").answer()).isEqualTo("The expert says 20.");
        assertThat(MODEL.requests().get(2).text()).contains("You know tax.", "The rate?", "DELEGATION_REFUSED");
        assertThat(MODEL.requests().get(3).lastMessage()).isEqualTo("20 percent.");
    }

    @Test
    void callsAWorkflowThatASkillBringsAndReadsAConnector() {
        String workflowId = client.post("/workflows", """
                {"name": "Greeter", "graph": {
                  "nodes": [
                    {"id": "in", "type": "trigger.tool", "position": {"x": 0, "y": 0},
                     "data": {"label": "In", "config": {"name": "echo", "description": "Echoes."}}},
                    {"id": "out", "type": "output.response", "position": {"x": 1, "y": 0}, "data": {"label": "Out", "config": {}}}],
                  "edges": [{"id": "e", "source": "in", "target": "out"}]}}""").ok().path("id").asString();
        String skillId = client.post("/agents/skills", Map.of("name", "Echo", "workflowToolRefs", List.of(workflowId)))
                .ok()
                .path("id")
                .asString();
        String agentId = newAgent(
                client,
                Map.of(
                        "skillIds",
                        List.of(skillId),
                        "resources",
                        List.of(Map.of("id", "shop", "type", "data_connector"))));
        MODEL.callTool("echo", "{\"query\": \"marco\"}");
        MODEL.callTool("query_shop", "{\"sql\": \"SELECT max(price) FROM items\"}");
        MODEL.say("Done.");

        List<JsonNode> results = ask(client, agentId, "Go").toolResults();

        assertThat(results.get(0).path("result").toString()).contains("marco");
        assertThat(results.get(1).at("/rows/0/0").asInt()).isEqualTo(30);
    }
}
