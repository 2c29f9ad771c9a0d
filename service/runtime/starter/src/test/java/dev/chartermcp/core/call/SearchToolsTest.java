package dev.chartermcp.core.call;

import static dev.chartermcp.testing.ModernClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SearchToolsTest {
    private static final String READ = "call_read_tool";
    private static final String WRITE = "call_write_tool";
    private static final String GET = "{'name': 'get_agent', 'arguments': {'agentId': 'a'}}";
    private static final String DELETE = "{'name': 'delete_agent', 'arguments': {'agentId': 'a'}}";

    private static final TestServer server =
            new TestServer("TOOL_LISTING=search", "TOOLS_DISABLED=topics", "RATE_LIMIT_TOOL=20");

    private final TestClient ann = server.client().as("dsk_acme_ann");

    @BeforeEach
    void forgetTheLastTest() {
        server.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    @DisplayName("four tools are listed, with hints that are true of what they stand for")
    void listing() {
        List<JsonNode> tools = ann.tools();

        assertThat(tools)
                .map(tool -> "%s %s %s"
                        .formatted(
                                tool.get("name").asString(),
                                tool.at("/annotations/readOnlyHint"),
                                tool.at("/annotations/destructiveHint")))
                .containsExactly(
                        "search_tools true false",
                        "describe_tools true false",
                        READ + " true false",
                        WRITE + " false true");
        assertThat(tools.get(0).path("description").asString())
                .contains("Desk", "agents (Assistants that answer questions)");
        assertThat(ann.at("/mcp?toolsets=documents")
                        .tools()
                        .get(3)
                        .at("/annotations/destructiveHint")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void aToolIsFoundDescribedAndCalled() {
        JsonNode found = call("search_tools", "{'query': 'get rid of an agent', 'limit': '2'}")
                .result();
        JsonNode described =
                call("describe_tools", "{'names': 'delete_agent, get_agnet'}").result();

        assertThat(found.path("tools")).hasSize(2);
        assertThat(found.at("/tools/0/name").asString()).isEqualTo("delete_agent");
        assertThat(found.at("/tools/0/callWith").asString()).isEqualTo(WRITE);
        assertThat(described.path("tools"))
                .singleElement()
                .isIn(TestServer.shared().client().as("dsk_acme").tools());
        assertThat(described.path("unknown").toString()).isEqualTo("[\"get_agnet\"]");
        assertThat(new SchemaCheck(ann.tools().get(0).path("outputSchema")).problems(found))
                .isEmpty();
        assertThat(call(WRITE, DELETE).json().at("/result/_meta/tool").asString())
                .isEqualTo("delete_agent");
        assertThat(server.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");
    }

    @ParameterizedTest
    @ValueSource(strings = {GET, "{'name': ' get_agent ', 'arguments': '{\\'agentId\\': \\'a\\'}'}"})
    void aReadGivesWhatItsOwnNameDoesByEitherCaller(String call) {
        JsonNode direct = call("get_agent", "{'agentId': 'a'}").result();

        assertThat(call(READ, call).result()).isEqualTo(direct);
        assertThat(call(WRITE, call).result()).isEqualTo(direct);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'arguments': null", ", 'arguments': ''", ", 'arguments': 'null'"})
    void argumentsMayBeLeftOut(String arguments) {
        server.backend.answers(200, "[]");

        assertThat(call(READ, "{'name': 'list_agents'" + arguments + "}")
                        .result()
                        .has("agents"))
                .isTrue();
    }

    @Test
    void aCallThatIsNotClearIsAToolErrorAndSendsNothing() {
        assertThat(call(READ, DELETE).toolError().toString()).contains("NOT_A_READ_TOOL", WRITE);
        assertThat(call(READ, "{'name': 'getAgent'}").toolError().toString())
                .contains("UNKNOWN_TOOL", "nearest are: get_agent");
        assertThat(call(READ, "{'name': 'call_write_tool', 'arguments': " + DELETE + "}")
                        .toolError()
                        .toString())
                .contains("directly");
        assertThat(call(READ, "{'name': 'get_agent', 'agentId': 'a'}")
                        .toolError()
                        .toString())
                .contains("agentId", "inside");
        assertThat(List.of(
                        call(READ, "{}"),
                        call(READ, "{'name': 'list_agents', 'arguments': '{broken'}"),
                        call(READ, "{'name': 'list_agents', 'arguments': [1]}"),
                        call(READ, "{'name': 'get_agent'}"),
                        call("describe_tools", "{'names': []}"),
                        call("search_tools", "{'query': ' '}"),
                        call("search_tools", "{'query': '" + "a ".repeat(501) + "'}")))
                .map(Answer::errorCode)
                .containsOnly("INVALID_ARGUMENTS");
        assertThat(server.backend.calls()).isEmpty();
    }

    @ParameterizedTest
    @DisplayName("a tool that is disabled, opt-in or narrowed away shows nowhere")
    @ValueSource(strings = {"list_topics", "list_connectors", "list_workflows", "create_agent"})
    void hidden(String tool) {
        TestClient narrowed = ann.at("/mcp?toolsets=agents&readOnly=true");
        String nearly = tool.substring(1);

        assertThat(narrowed.rpc("tools/list").text()).doesNotContain("topics", "connectors", "workflows", WRITE);
        assertThat(narrowed.call("search_tools", Json.object().put("query", tool))
                        .text())
                .doesNotContain(tool);
        for (String way : List.of(READ, "describe_tools")) {
            String field = way.equals(READ) ? "name" : "names";
            assertThat(narrowed.call(way, Json.object().put(field, tool)).errorCode())
                    .isEqualTo("UNKNOWN_TOOL");
            assertThat(narrowed.call(way, Json.object().put(field, nearly)).text())
                    .doesNotContain(tool);
        }
        assertThat(narrowed.call(nearly, "{}").text()).doesNotContain(tool);
        assertThat(narrowed.call(WRITE, Json.object().put("name", tool))
                        .json()
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-32602);
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void theRealToolsLimitCountsEachCallOnceByAnyWay() {
        TestClient bob = server.client().as("dsk_acme_bob");
        for (int i = 0; i < 10; i++) {
            bob.call(READ, json(GET)).result();
            bob.call("get_agent", json(GET).get("arguments")).result();
        }

        assertThat(bob.call(WRITE, json(GET)).status()).isEqualTo(429);
        assertThat(bob.call(WRITE, json(DELETE)).status()).isEqualTo(200);
    }

    @Test
    void aMissingScopeIsAChallengeAlsoAtANarrowedUrl() {
        String url = "/mcp/desk?toolsets=agents";
        var app = new OAuthClient(server::client);
        TestClient reader = app.using(
                        app.signIn("dsk_acme_cy", "scope=desk:read", "resource=http://127.0.0.1:" + ann.port() + url))
                .at(url);

        Answer refused = reader.call(WRITE, json(DELETE));

        assertThat(refused.status()).isEqualTo(403);
        assertThat(refused.header("WWW-Authenticate")).contains("insufficient_scope", "desk:write", "/mcp/desk\"");
        assertThat(reader.call(READ, json(GET)).result().has("id")).isTrue();
    }

    @Test
    void theUserConfirmsTheRealToolAndOnlyThatCall() {
        var asker = new ModernClient(ann, "{'elicitation': {'form': {}}}");
        JsonNode asked = asker.send("tools/call", through(WRITE, DELETE)).path("result");
        ObjectNode yes = json("{'inputResponses': {'confirm': {'action': 'accept', 'content': {'confirm': true}}}}")
                .set("requestState", asked.path("requestState"));

        assertThat(asked.at("/inputRequests/confirm/params/message").asString()).startsWith("Delete agent?");
        assertThat(asker.send(
                                "tools/call",
                                through(WRITE, DELETE.replace("'a'", "'b'")).setAll(yes))
                        .has("error"))
                .isTrue();
        assertThat(server.backend.calls()).isEmpty();
        asker.send("tools/call", through(WRITE, DELETE).setAll(yes));
        assertThat(server.backend.calls()).map(FakeBackend.Request::method).containsExactly("DELETE");
    }

    @Test
    void aTaskStartsAndAResultIsContinued() {
        server.backend.answers(202, "{\"executionId\": \"ex_1\", \"status\": \"running\"}");
        JsonNode task = new ModernClient(ann, "{'extensions': {'io.modelcontextprotocol/tasks': {}}}")
                .send("tools/call", through(WRITE, "{'name': 'execute_workflow', 'arguments': {'workflowId': 'w'}}"));
        assertThat(task.at("/result/resultType").asString("")).as("%s", task).isEqualTo("task");

        String name = Pages.prose(90_000);
        server.backend.answers(
                200, Json.object().put("id", "a").put("name", name).toString());
        List<JsonNode> pages = Pages.follow(call(READ, GET).result(), notice -> {
            ObjectNode next = json(GET);
            next.withObject("arguments").set("cursor", notice.get("cursor"));
            return ann.call(READ, next).result();
        });
        assertThat(Pages.join(pages).path("name").asString()).isEqualTo(name);
    }

    @Test
    void theAuditNamesTheRealToolInABatchAndOnALegacyRoute() {
        var written = new ByteArrayOutputStream();
        Logging.configureAsAuditTrail("error", written);
        try {
            ann.post("[%s]"
                    .formatted(
                            TestClient.request("tools/call", through(READ, GET).toString())));
            ann.at("/mcp/tools/call").post(through(WRITE, DELETE).toString()).result();

            await().untilAsserted(() -> assertThat(written.toString(UTF_8))
                    .containsOnlyOnce("\"tool\":\"get_agent\"")
                    .containsOnlyOnce("\"tool\":\"delete_agent\"")
                    .doesNotContain(READ, WRITE));
        } finally {
            Logging.configure("error", Logging.Target.STDOUT);
        }
    }

    private Answer call(String tool, String arguments) {
        return ann.call(tool, json(arguments));
    }

    private static ObjectNode through(String caller, String call) {
        return Json.object().put("name", caller).set("arguments", json(call));
    }
}
