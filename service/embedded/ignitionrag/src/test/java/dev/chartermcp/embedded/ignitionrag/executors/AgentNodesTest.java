package dev.chartermcp.embedded.ignitionrag.executors;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AgentNodesTest {
    private final TenantClient client = Equipped.newTenant();

    @Test
    void llmAgentAnswersWithItsSourcesAndItsWorkflowTools() {
        String tool = Flow.of(client)
                .node("t", "trigger.tool", "{'name':'shout','description':'Shouts.'}")
                .node("it", "transform.template", "{'template':'{{query}}!!!'}")
                .node("end", "output.response", "{}")
                .join("t it end")
                .id();
        MODEL.callTool("shout", "{\"query\":\"cellar\"}");
        MODEL.say("In the cellar.");

        JsonNode result = ask("llm.agent", ",'workflowToolIds':['" + tool + "']");
        assertThat(result.path("answer").asString()).isEqualTo("In the cellar.");
        assertThat(result.path("sources").findValuesAsString("source")).contains("rules.md");
        assertThat(MODEL.requests().get(1).lastMessage()).contains("cellar!!!");
    }

    @Test
    void agentDeepPlansResearchesAndSynthesises() {
        MODEL.say(json("{'tasks':['Where are bicycles kept?']}").toString());
        MODEL.say("A finding.");
        MODEL.say("The synthesis.");

        assertThat(ask("agent.deep", "").path("answer").asString()).isEqualTo("The synthesis.");
        assertThat(MODEL.requests().get(2).text()).contains("A finding.");
    }

    private JsonNode ask(String type, String moreFields) {
        String agent = client.post(
                        "/agents",
                        json("{'name':'Porter','collectionId':'" + Equipped.handbook(client) + "'" + moreFields + "}"))
                .ok()
                .path("id")
                .asString();
        return Flow.through(client, type, "{'agentId':'" + agent + "'}").result("{'query':'Where do bicycles go?'}");
    }
}
