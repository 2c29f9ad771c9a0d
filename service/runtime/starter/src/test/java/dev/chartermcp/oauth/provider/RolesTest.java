package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Requirement;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.RestrictedDesk;
import dev.chartermcp.testing.SecurityLog;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every way to a tool that requires a claim, for a caller who has it and for one who does not. */
class RolesTest {
    private static final List<Requirement> OPS =
            List.of(new Requirement("realm_access.roles", List.of("ops", "admin")));
    private static final Map<String, List<Requirement>> RULES = Map.of(
            "get_workflow",
            OPS,
            "list_workflows",
            OPS,
            "execute_workflow",
            OPS,
            "get_execution_status",
            OPS,
            "list_topics",
            OPS,
            "get_chat",
            OPS,
            "create_agent",
            OPS,
            "delete_agent",
            List.of(OPS.get(0), new Requirement("https://acme.example/groups", List.of("Night Shift", "legal"))));
    private static final String IS_OPS = "realm_access={'roles':['user','ops']}";
    private static final String TASKS = "{'extensions': {'io.modelcontextprotocol/tasks': {}}}";

    private static FakeProvider provider;
    private static TestServer server;

    private final TestClient ops = as(IS_OPS);
    private final TestClient plain = as("realm_access={'roles':['user']}");

    RolesTest() throws JOSEException {}

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = serve("DESK_USER_CLAIMS=acme/cyd realm_access.roles=user,ops, acme/a/b realm_access.roles=ops");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        provider.close();
    }

    @BeforeEach
    void reset() {
        server.backend.reset();
    }

    @Test
    void aClosedToolIsNeitherListedNorSuggestedNorCalledByAnyName() {
        assertThat(ops.toolNames()).contains("get_agent", "get_workflow").doesNotContain("delete_agent");
        assertThat(plain.toolNames()).contains("get_agent").doesNotContainAnyElementsOf(RULES.keySet());

        try (var log = new SecurityLog("request refused")) {
            for (String name : List.of("get_workflow", "old_get_workflow", "get_workflows")) {
                JsonNode error =
                        plain.call(name, "{\"workflowId\":\"w\"}").json().path("error");
                assertThat(error.path("code").asInt()).isEqualTo(-32602);
                assertThat(error.path("message").asString().replace("Unknown tool: " + name, ""))
                        .doesNotContain("workflow");
            }
            assertThat(log.events())
                    .extracting(event -> event.get("code"))
                    .containsExactly("CLAIM_REQUIRED", "CLAIM_REQUIRED", "UNKNOWN_TOOL");
        }
        assertThat(plain.at("/mcp/tools/call")
                        .post("{\"name\":\"get_workflow\"}")
                        .text())
                .contains("Unknown tool");
        assertThat(server.backend.calls()).isEmpty();
        ops.call("old_get_workflow", "{\"workflowId\":\"w\"}").result();
    }

    @Test
    void aMissingScopeDoesNotGiveAClosedToolAway() throws JOSEException {
        assertThat(as("scope=desk:read").call("create_agent", "{}").text()).contains("Unknown tool");
        assertThat(as("scope=desk:read", IS_OPS).call("create_agent", "{}").status())
                .isEqualTo(403);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'roles':['admin']}     | ['Night Shift'] | true
            {'roles':'ops'}         | legal           | true
            {'roles':'former ops'}  | legal           | false
            {'roles':['ops']}       | Night Shift     | true
            {'roles':['ops']}       | ['not legal']   | false
            {'roles':['OPS']}       | ['legal']       | false
            {'roles':{'ops':false}} | ['legal']       | false
            ['ops']                 | ['legal']       | false
            """)
    void everyClaimOfARuleMustHaveOneOfItsValues(String access, String groups, boolean open) throws JOSEException {
        assertThat(as("realm_access=" + access, "https://acme.example/groups=" + groups)
                        .toolNames()
                        .contains("delete_agent"))
                .isEqualTo(open);
    }

    @Test
    void aToolsetWithNoOpenToolCannotBeNamed() {
        assertThat(ops.at("/mcp?toolsets=workflows").toolNames()).contains("get_workflow");
        Answer refused = plain.at("/mcp?toolsets=workflow").rpc("tools/list");

        assertThat(refused.text()).contains("agents").doesNotContain("workflows");
        assertThat(plain.at("/mcp?toolsets=workflows").rpc("tools/list").status())
                .isEqualTo(refused.status())
                .isEqualTo(400);
        assertThat(plain.at("/mcp?toolsets=all").toolNames()).isEqualTo(plain.toolNames());
    }

    @Test
    void whatIsBuiltOnAClosedToolIsClosedAndNoListIsForOthersToShare() {
        server.backend.answers(200, "[]");
        for (String list : List.of("tools/list", "prompts/list", "resources/list", "resources/templates/list")) {
            JsonNode own = modern(ops).send(list, "{}").path("result");
            JsonNode other = modern(plain).send(list, "{}").path("result");
            assertThat(own.toString()).containsPattern("\"(get_workflow|hire_agent|topics|workflow)\"");
            assertThat(other.toString()).doesNotContainPattern("\"(get_workflow|hire_agent|topics|workflow)\"");
            assertThat(List.of(own, other))
                    .allMatch(result -> result.path("cacheScope").asString().equals("private"));
        }
        server.backend.reset();

        assertThat(modern(plain)
                        .send("resources/read", "{'uri': 'desk://workflows/w'}")
                        .has("error"))
                .isTrue();
        assertThat(modern(plain).send("prompts/get", "{'name': 'hire_agent'}").has("error"))
                .isTrue();
        String complete =
                "{'ref': {'type': 'ref/resource', 'uri': 'desk://topics/{topicId}'}, 'argument': {'name': 'topicId', 'value': ''}}";
        assertThat(modern(plain).send("completion/complete", complete).at("/result/completion/values"))
                .isEmpty();
        assertThat(modern(ops).send("completion/complete", complete).at("/result/completion/values"))
                .isNotEmpty();
        assertThat(plain.at("/mcp/progress/ex_1").get().status()).isEqualTo(403);
        assertThat(plain.at("/contracts/desk").get().text()).contains("CLAIM_REQUIRED");
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aTaskOrACursorIsOfNoUseOnceItsUserHasLostTheRole() {
        server.backend.answers(202, "{\"executionId\":\"ex_1\",\"chatId\":\"c\",\"status\":\"running\"}");
        List<String> tasks = Stream.of(
                        "{'name': 'execute_workflow', 'arguments': {'workflowId': 'w'}}",
                        "{'name': 'chat_with_agent', 'arguments': {'agentId': 'a', 'query': 'Why?', 'depth': 'deep'}}")
                .map(call -> modern(ops)
                        .send("tools/call", call)
                        .at("/result/taskId")
                        .stringValue())
                .toList();
        server.backend.answers(
                200,
                Json.object()
                        .put("id", "ex_1")
                        .put("status", "completed")
                        .put("output", Pages.prose(100_000))
                        .toString());
        JsonNode first =
                ops.call("get_execution_status", "{\"executionId\":\"ex_1\"}").result();
        ObjectNode next =
                Json.object().put("cursor", first.at("/truncated/cursor").stringValue());
        server.backend.reset();

        for (String task : tasks) {
            for (String method : List.of("tasks/get", "tasks/cancel")) {
                assertThat(modern(plain)
                                .send(method, Json.object().put("taskId", task))
                                .at("/error/message")
                                .asString())
                        .isEqualTo("No such task.");
            }
        }
        assertThat(plain.call("get_execution_status", next).text()).contains("Unknown tool");
        assertThat(plain.call("get_agent", next).errorCode()).isEqualTo("INVALID_CURSOR");
        assertThat(ops.call("get_execution_status", next).result().has("output"))
                .isTrue();
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aBackendsKeyAndTheServiceKeyHaveNoClaims() {
        for (String key : List.of("dsk_acme", FakeBackend.SERVICE_KEY)) {
            assertThat(server.client().as(key).toolNames()).isEqualTo(plain.toolNames());
        }
    }

    @Test
    void theOperatorMayGiveClaimsToOneUserOfOneOrganization() throws JOSEException {
        assertThat(List.of(server.client().as("dsk_acme_cyd"), as("sub=cyd"), as("sub=a/b")))
                .allMatch(client -> client.toolNames().equals(ops.toolNames()));
        assertThat(List.of(server.client().as("dsk_other_cyd"), as("sub=b", "org_id=acme/a")))
                .allMatch(client -> client.toolNames().equals(plain.toolNames()));
    }

    @Test
    void searchFollowsTheSameRule() throws IOException {
        try (TestServer searched = serve("TOOL_LISTING=search")) {
            TestClient with = new TestClient(searched.client().port(), "/mcp", ops.headers());
            TestClient without = new TestClient(searched.client().port(), "/mcp", plain.headers());
            String call = "{\"name\":\"old_get_workflow\",\"arguments\":{\"workflowId\":\"w\"}}";

            assertThat(with.call("search_tools", "{\"query\":\"get workflow\"}").text())
                    .contains("get_workflow");
            assertThat(without.call("search_tools", "{\"query\":\"get workflow\"}")
                            .text())
                    .doesNotContain("_workflow");
            assertThat(without.tools().toString()).doesNotContain("workflows");
            assertThat(without.call("describe_tools", "{\"names\":[\"get_workflow\",\"list_workflow\"]}")
                            .text())
                    .doesNotContain("workflowId", "list_workflows");
            assertThat(without.call("call_read_tool", call).errorCode()).isEqualTo("UNKNOWN_TOOL");
            assertThat(without.call("call_read_tool", "{\"name\":\"create_agent\"}")
                            .errorCode())
                    .isEqualTo("UNKNOWN_TOOL");
            assertThat(searched.backend.calls()).isEmpty();
            with.call("call_read_tool", call).result();
        }
    }

    private static TestServer serve(String... settings) {
        return RestrictedDesk.start(
                RULES,
                Stream.concat(
                                Stream.of("PUBLIC_URL=" + ORIGIN, "OAUTH_ISSUER=" + provider.issuer()),
                                Stream.of(settings))
                        .toArray(String[]::new));
    }

    private static ModernClient modern(TestClient client) {
        return new ModernClient(client, TASKS);
    }

    private static TestClient as(String... claims) throws JOSEException {
        Stream<String> usual = Stream.of("aud=" + ORIGIN + "/mcp", "org_id=acme", "scope=desk:write");
        return server.client()
                .as(provider.sign(
                        server.clock, Stream.concat(usual, Stream.of(claims)).toArray(String[]::new)));
    }
}
