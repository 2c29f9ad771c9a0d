package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AgentToolsTest {
    private final Workspace workspace =
            new Workspace(EquippedCharter.in("license").newOrganization());

    @Test
    void anAgentAnswersWithItsSources() {
        JsonNode chat = result("chat_with_agent", "{'agentId':'agent_1','query':'What is the notice period?'}");

        assertThat(chat.path("answer").asString()).isEqualTo(EquippedCharter.ANSWER);
        assertThat(chat.path("sources").findValuesAsString("source")).containsExactly("acme.md");
    }

    @Test
    void bindingAndUnbindingTouchOnlyTheSkillNamed() {
        String other =
                result("create_skill", "{'name':'Brief'}").path("skillId").asString();
        result("bind_skill_to_agent", "{'agentId':'agent_1','skillId':'" + other + "'}");
        result("bind_skill_to_agent", "{'agentId':'agent_1','skillId':'skill_1'}");

        assertThat(result("bind_skill_to_agent", "{'agentId':'agent_1','skillId':'skill_1'}")
                        .path("skillIds"))
                .hasSize(2);
        result("unbind_skill_from_agent", "{'agentId':'agent_1','skillId':'skill_1'}");
        assertThat(result("list_agent_skills", "{'agentId':'agent_1'}")
                        .path("skills")
                        .findValuesAsString("name"))
                .containsExactly("Brief");
    }

    @Test
    void aTokenIsNeverShownAndSurvivesTheAgentBeingReadAndSentBack() {
        result("attach_mcp_server_to_agent", "{'agentId':'agent_1','name':'tickets','url':'','token':'very-secret'}");
        JsonNode read = result("get_agent", "{'agentId':'agent_1'}");

        JsonNode updated = result("update_agent", "{'agentId':'agent_1','mcpServers':" + read.path("mcpServers") + "}");
        JsonNode servers = result("list_agent_mcp_servers", "{'agentId':'agent_1'}");

        assertThat(servers.at("/mcpServers/0/authenticated").asBoolean()).isTrue();
        assertThat(List.of(read, updated, servers, result("list_agents", "{}")).toString())
                .doesNotContain("very-secret");
    }

    @Test
    void nullClearsAFieldAndAbsenceKeepsIt() {
        JsonNode agent = result("update_agent", "{'agentId':'agent_1','collectionId':null}");
        result("set_chunking_strategy", "{'collectionId':'col_1','strategy':'semantic'}");
        JsonNode collection = result("set_chunking_strategy", "{'collectionId':'col_1','strategy':null}");

        assertThat(agent.path("collectionId").isNull()).isTrue();
        assertThat(agent.path("name").asString()).isEqualTo("Legal");
        assertThat(collection.hasNonNull("defaultChunkingStrategy")).isFalse();
    }

    @Test
    void sampleConfigsHoldRealIdsAndAreAcceptedAsTheyAre() {
        workspace.id("agent_1");

        JsonNode samples = result("list_workflow_resources", "{}").path("sampleConfigs");

        assertThat(samples).hasSize(3);
        assertThat(samples.toString()).contains(workspace.id("col_1"), workspace.id("agent_1"));
        samples.forEach(sample -> workspace
                .call("add_node", ((ObjectNode) sample).put("workflowId", "wf_1"))
                .result());
    }

    private JsonNode result(String tool, String arguments) {
        return workspace.call(tool, arguments.replace('\'', '"')).result();
    }
}
