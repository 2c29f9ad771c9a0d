package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** For every id that any tool takes: someone else's gets the same answer as one that does not exist. */
class IsolationTest {
    private static final String UNKNOWN_ID = "no-such-id";

    private static final Map<String, String> PLACEHOLDERS = Map.ofEntries(
            Map.entry("workflowId", "wf_1"),
            Map.entry("workflowToolIds", "wf_1"),
            Map.entry("nodeId", "node_2"),
            Map.entry("sourceNodeId", "node_1"),
            Map.entry("targetNodeId", "node_2"),
            Map.entry("edgeId", "edge_1"),
            Map.entry("executionId", "exec_1"),
            Map.entry("collectionId", "col_1"),
            Map.entry("defaultCollectionId", "col_1"),
            Map.entry("documentId", "doc_1"),
            Map.entry("agentId", "agent_1"),
            Map.entry("subAgentIds", "agent_1"),
            Map.entry("chatId", "chat_1"),
            Map.entry("skillId", "skill_1"),
            Map.entry("skillIds", "skill_1"),
            Map.entry("widgetId", "widget_1"),
            Map.entry("evaluationId", "eval_1"),
            Map.entry("inheritFromEvaluationId", "eval_1"),
            Map.entry("traceId", "trace_1"));

    /** The operator's resources belong to no tenant, and a session is only a name that the caller picks. */
    private static final Set<String> UNOWNED = Set.of("llmConfigId", "fallbackLlmConfigId", "connectorId", "sessionId");

    private final TestCharter charter = EquippedCharter.in("license");
    private final String organization = "org-" + UUID.randomUUID();
    private final TestClient ownerClient = charter.tenant(organization, "owner");
    private final Workspace owner = new Workspace(ownerClient);
    private final Map<String, TestClient> strangers = Map.of(
            "another organisation",
            charter.newOrganization(),
            "another user",
            charter.tenant(organization, "colleague"),
            "another organisation's token",
            charter.signedIn("org-" + UUID.randomUUID(), null),
            "another user's token",
            charter.signedIn(organization, "visitor"));

    @TestFactory
    Stream<DynamicTest> aStrangersIdIsAsGoodAsNone() {
        List<DynamicTest> tests = new ArrayList<>();
        strangers.forEach((who, client) -> {
            Workspace stranger = new Workspace(client);
            for (JsonNode tool : client.tools()) {
                for (String argument : tool.at("/inputSchema/properties").propertyNames()) {
                    if (argument.matches(".*Ids?") && !UNOWNED.contains(argument)) {
                        tests.add(dynamicTest(
                                "%s, %s, %s".formatted(who, tool.path("name").asString(), argument),
                                () -> compare(stranger, tool, argument)));
                    }
                }
            }
        });
        return tests.stream();
    }

    @Test
    void listsShowNothingOfAnotherTenant() {
        List<String> ids = PLACEHOLDERS.values().stream().map(owner::id).toList();
        List<String> lists = ownerClient.tools().stream()
                .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean()
                        && tool.at("/inputSchema/required").isEmpty())
                .map(tool -> tool.path("name").asString())
                .toList();
        Function<TestClient, String> everything = client -> lists.stream()
                .map(list -> client.call(list, "{}").result().toString())
                .collect(Collectors.joining());

        assertThat(everything.apply(ownerClient))
                .contains(Stream.of("wf_1", "col_1", "agent_1", "skill_1", "widget_1", "trace_1")
                        .map(owner::id)
                        .toList());
        assertThat(strangers.values())
                .allSatisfy(client -> assertThat(everything.apply(client)).doesNotContain(ids));
    }

    @Test
    void aStrangerCannotFollowARun() {
        String path = "/stream/" + owner.id("exec_1");

        assertThat(ownerClient.at(path).get().status()).isEqualTo(200);
        assertThat(strangers.values()).allSatisfy(client -> {
            Answer theirs = client.at(path).get();
            assertThat(theirs.status()).isEqualTo(404);
            assertThat(theirs.json().path("error"))
                    .isEqualTo(client.at("/stream/" + UNKNOWN_ID).get().json().path("error"));
        });
    }

    private void compare(Workspace stranger, JsonNode tool, String argument) {
        assertThat(PLACEHOLDERS).as("what kind of id this argument takes").containsKey(argument);
        String ownersId = owner.id(PLACEHOLDERS.get(argument));

        assertThat(answer(stranger, tool, argument, ownersId))
                .isEqualTo(answer(stranger, tool, argument, UNKNOWN_ID))
                .as("a refusal of the id, or an empty list")
                .containsAnyOf("NOT_FOUND", ":[]}");
    }

    /** The tool's first example, with this id and otherwise the stranger's own. */
    private static String answer(Workspace stranger, JsonNode tool, String argument, String id) {
        ObjectNode arguments = (ObjectNode) Examples.of(tool).get(0);
        arguments.set(argument, argument.endsWith("s") ? Json.array().add(id) : StringNode.valueOf(id));
        if (argument.equals("inheritFromEvaluationId")) {
            arguments.remove("goldenSet");
        }
        Answer answer = stranger.call(tool.path("name").asString(), arguments);
        if (!answer.json().at("/result/isError").asBoolean(false)) {
            return answer.result().toString();
        }
        ObjectNode error = ((ObjectNode) answer.toolError()).without("requestId");
        // The nearest of the stranger's own nodes depend on the letters of the id.
        return (argument.matches("(?i).*(node|edge)Id") ? error.without("hint") : error)
                .toString()
                .replace(id, "<id>");
    }
}
