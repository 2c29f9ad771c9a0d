package dev.chartermcp.embedded.ignitionrag.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AgentsTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @Test
    void aPatchChangesWhatItNamesAndNullClears() {
        String path = "/agents/"
                + id(client.post(
                        "/agents",
                        Map.of("name", "Clerk", "description", "Files things", "systemPrompt", "Be brief.")));

        client.patch(path, "{\"topK\": 8, \"description\": null}").ok();

        JsonNode agent = client.get(path).ok();
        assertThat(agent.path("topK").asInt()).isEqualTo(8);
        assertThat(agent.hasNonNull("description")).isFalse();
        assertThat(agent.path("systemPrompt").asString()).isEqualTo("Be brief.");
        assertThat(agent.path("temperature").asInt()).isEqualTo(70);
        assertThat(client.get("/agents").ok()).containsExactly(agent);
    }

    @Test
    void aDeletedAgentIsNobodysSubAgentAndOnlyItsOwnerCanDeleteIt() {
        String clerk = id(client.post("/agents", Map.of("name", "Clerk")));
        String porter = id(client.post("/agents", Map.of("name", "Porter")));
        String chief = id(client.post("/agents", Map.of("name", "Chief", "subAgentIds", List.of(clerk, porter))));
        client.strangers()
                .forEach(stranger -> stranger.delete("/agents/" + clerk).refused(404, "NOT_FOUND"));

        client.delete("/agents/" + clerk).ok();

        client.get("/agents/" + clerk).refused(404, "NOT_FOUND");
        assertThat(client.get("/agents/" + chief).ok().path("subAgentIds"))
                .map(JsonNode::asString)
                .containsExactly(porter);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/agents", "/agents/skills"})
    void ofParallelWritesOnOneVersionOnlyOneLands(String kind) {
        String path = kind + "/" + id(client.post(kind, Map.of("name", "Clerk")));
        TenantClient conditional = client.withHeader(
                "If-Match", client.get(path).headers().firstValue("ETag").orElseThrow());

        List<Reply> replies = IntStream.range(0, 8)
                .parallel()
                .mapToObj(n -> conditional.patch(path, Map.of("name", "Clerk " + n)))
                .toList();

        assertThat(replies)
                .filteredOn(reply -> reply.status() == 200)
                .singleElement()
                .extracting(Reply::text)
                .isEqualTo(client.get(path).text());
        assertThat(replies)
                .filteredOn(reply -> reply.status() != 200)
                .allSatisfy(reply -> reply.refused(412, "VERSION_MISMATCH"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/agents", "/agents/skills", "/widgets"})
    void strangersSeeNothing(String kind) {
        String path = kind + "/" + id(client.post(kind, Map.of("name", "Mine")));

        for (TenantClient stranger : client.strangers()) {
            String unknown = stranger.get(kind + "/none").refused(404, "NOT_FOUND");
            assertThat(stranger.get(path).refused(404, "NOT_FOUND")).isEqualTo(unknown);
            assertThat(stranger.patch(path, Map.of("name", "Theirs")).refused(404, "NOT_FOUND"))
                    .isEqualTo(unknown);
            assertThat(stranger.get(kind).ok()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /agents        | /collections   | "collectionId": "ID"
            /agents        | /collections   | "resources": [{"id": "ID", "type": "collection"}]
            /agents        | /agents/skills | "skillIds": ["ID"]
            /agents        | /agents        | "subAgentIds": ["ID"]
            /agents        | /workflows     | "workflowToolIds": ["ID"]
            /agents/skills | /workflows     | "workflowToolRefs": ["ID"]
            /widgets       | /agents        | "agentId": "ID"
            /widgets       | /collections   | "collectionId": "ID"
            """)
    void aStrangersIdIsRefusedLikeAnUnknownOne(String kind, String target, String field) {
        String body = "{\"name\": \"New\", " + field + "}";
        String mine = body.replace("ID", id(client.post(target, Map.of("name", "Mine"))));

        for (TenantClient stranger : client.strangers()) {
            String unknown = stranger.post(kind, body).refused(404, "NOT_FOUND");
            assertThat(stranger.post(kind, mine).refused(404, "NOT_FOUND")).isEqualTo(unknown);
            assertThat(stranger.get(kind).ok()).isEmpty();
            String theirs = kind + "/" + id(stranger.post(kind, Map.of("name", "Theirs")));
            assertThat(stranger.patch(theirs, mine).refused(404, "NOT_FOUND")).isEqualTo(unknown);
        }
        client.post(kind, mine).ok();
    }

    @Test
    void refusesASetUpThatCouldNotWork() {
        String id = id(client.post("/agents", Map.of("name", "Clerk")));
        String path = "/agents/" + id;
        var server = Map.of("name", "tickets", "url", "https://tickets.example/mcp");

        assertThat(client.patch(path, Map.of("enabledBuiltinTools", List.of("calculater")))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("Did you mean \"calculator\"?");
        assertThat(client.patch(path, Map.of("subAgentIds", List.of(id))).refused(400, "VALIDATION_ERROR"))
                .contains("its own");
        assertThat(client.patch(path, Map.of("mcpServers", List.of(server, server)))
                        .refused(400, "VALIDATION_ERROR"))
                .contains("tickets");
        assertThat(client.patch(path, Map.of("llmConfigId", "none")).refused(404, "NOT_FOUND"))
                .contains("LLM config");
        assertThat(client.patch(path, Map.of("temperature", 900)).refused(400, "VALIDATION_ERROR"))
                .contains("temperature");
    }

    @Test
    void deletingASkillUnbindsIt() {
        String kept = id(client.post("/agents/skills", Map.of("name", "Kept")));
        String gone = id(client.post("/agents/skills", Map.of("name", "Gone")));
        String path = "/agents/" + id(client.post("/agents", Map.of("name", "Clerk", "skillIds", List.of(gone, kept))));

        client.strangers()
                .forEach(stranger -> stranger.delete("/agents/skills/" + gone).refused(404, "NOT_FOUND"));
        client.delete("/agents/skills/" + gone).ok();

        assertThat(client.get(path).ok().path("skillIds"))
                .extracting(JsonNode::asString)
                .containsExactly(kept);
        client.get("/agents/skills/" + gone).refused(404, "NOT_FOUND");
    }

    private static String id(Reply created) {
        return created.ok().path("id").asString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/agents", "/agents/skills", "/widgets", "/workflows", "/collections"})
    void aNameIsTrimmedAndMustShowAsSomething(String kind) {
        Reply created = client.post(kind, Map.of("name", " Clerk\n"));
        String path = kind + "/" + id(created);

        assertThat(created.body().path("name").asString()).isEqualTo("Clerk");
        for (String blank : List.of(" \t", "\u00A0\u200B")) {
            assertThat(client.post(kind, Map.of("name", blank)).refused(400, "VALIDATION_ERROR"))
                    .contains("name");
            client.patch(path, Map.of("name", blank)).refused(400, "VALIDATION_ERROR");
        }
    }
}
