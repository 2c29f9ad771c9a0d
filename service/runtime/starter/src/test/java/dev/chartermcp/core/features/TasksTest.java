package dev.chartermcp.core.features;

import static dev.chartermcp.testing.ModernClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TasksTest {
    private static final String TASKS = "{'extensions': {'io.modelcontextprotocol/tasks': {}}}";
    private static final String EXECUTE = "{'name': 'execute_workflow', 'arguments': {'workflowId': 'wf_1'}}";

    private final TestServer server = TestServer.shared();
    private final ModernClient ann = new ModernClient(server, "dsk_acme_ann", TASKS);

    @Test
    void anExecutionIsFollowedToAResultThatFitsTheToolCalled() {
        String id = startExecution();

        backendSays(200, "{'id': 'ex_1', 'status': 'pending_approval'}");
        assertThat(task("tasks/get", id).at("/result/status").asString()).isEqualTo("working");

        backendSays(200, "{'id': 'ex_1', 'status': 'completed', 'output': {'result': 42}}");
        JsonNode done = task("tasks/get", id).path("result");
        JsonNode schema = ann.http().tools().stream()
                .filter(tool -> tool.path("name").asString().equals("execute_workflow"))
                .findFirst()
                .orElseThrow()
                .path("outputSchema");

        assertThat(done.path("status").asString()).isEqualTo("completed");
        assertThat(done.at("/result/structuredContent/output/result").asInt()).isEqualTo(42);
        assertThat(new SchemaCheck(schema).problems(done.at("/result/structuredContent")))
                .isEmpty();
    }

    @Test
    void aLargeResultIsContinuedThroughTheToolCalledWithoutStartingAnything() {
        String answer = Pages.prose(150_000);
        String chat = "{'name': 'chat_with_agent', 'arguments': {'agentId': 'a', 'query': 'Why?', 'depth': 'deep'}}";
        backendSays(202, "{'chatId': 'chat_1', 'status': 'running'}");
        String id = ann.send("tools/call", chat).at("/result/taskId").asString();
        server.backend.answers(
                200,
                json("{'chatId': 'chat_1', 'status': 'completed'}")
                        .put("answer", answer)
                        .toString());

        List<JsonNode> pages = Pages.follow(task("tasks/get", id).at("/result/result/structuredContent"), notice -> {
            var call = json(chat);
            call.withObject("arguments").set("cursor", notice.get("cursor"));
            return ann.send("tools/call", call).at("/result/structuredContent");
        });

        assertThat(Pages.join(pages).path("answer").asString()).isEqualTo(answer);
        assertThat(server.backend.calls()).map(call -> call.method()).containsExactly("POST", "GET");
    }

    @Test
    void aFailedRunCompletesWithAToolError() {
        String id = startExecution();
        backendSays(200, "{'id': 'ex_1', 'status': 'failed', 'error': 'No such collection'}");

        JsonNode task = task("tasks/get", id).path("result");

        assertThat(task.path("status").asString()).isEqualTo("completed");
        assertThat(task.at("/result/isError").asBoolean()).isTrue();
        assertThat(task.at("/result/content/0/text").asString()).contains("TASK_FAILED", "No such collection");
    }

    @Test
    void cancellingReachesTheBackendThoughItsToolStaysUncallable() {
        String id = startExecution();
        backendSays(200, "{'id': 'ex_1', 'status': 'running', 'cancelled': true, 'success': true}");

        assertThat(task("tasks/cancel", id).at("/result/resultType").asString()).isEqualTo("complete");
        assertThat(server.backend.calls())
                .last()
                .matches(call -> call.method().equals("DELETE") && call.target().endsWith("/ex_1"));
        assertThat(ann.http()
                        .call("cancel_execution", "{}")
                        .json()
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-32602);
    }

    @Test
    @DisplayName("another tenant's task is as unknown as one that never was")
    void unknown() {
        String id = startExecution();
        backendSays(404, "{'error': 'Execution not found', 'code': 'NOT_FOUND'}");

        assertThat(Stream.of(id, "nonsense", "get_agent:1:agent_1", "execute_workflow:1:..")
                        .map(other -> task("tasks/get", other).withObject("error"))
                        .map(error -> error.set("data", error.withObject("data").without("requestId"))))
                .containsOnly(json("{'code': -32602, 'message': 'No such task.', 'data': {}}"));
    }

    @Test
    void onlyADeepChatIsATask() {
        backendSays(202, "{'chatId': 'chat_1', 'status': 'running'}");
        String chat = "{'name': 'chat_with_agent', 'arguments': {'agentId': 'a', 'query': 'Why?', 'depth': '%s'}}";

        assertThat(ann.send("tools/call", chat.formatted("deep"))
                        .at("/result/taskId")
                        .asString())
                .endsWith("chat_1");
        ann.send("tools/call", chat.formatted("quick"));

        assertThat(server.backend.calls())
                .map(call -> call.target().replaceFirst(".*/agents/a", ""))
                .containsExactly("/chats", "/chat/stream");
    }

    @Test
    void aCallThatCannotStartIsAnErrorAndNoTask() {
        JsonNode result = ann.send("tools/call", "{'name': 'execute_workflow', 'arguments': {}}")
                .path("result");

        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(result.has("taskId")).isFalse();
    }

    @Test
    void aClientWithoutTheExtensionMeetsNoTask() {
        String id = startExecution();
        ModernClient plain = new ModernClient(server, "dsk_acme_ann", "{}");

        assertThat(plain.send("tools/call", EXECUTE)
                        .at("/result/structuredContent/executionId")
                        .asString())
                .isEqualTo("ex_1");
        assertThat(plain.send("tasks/get", Json.object().put("taskId", id))
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-32021);
    }

    private String startExecution() {
        backendSays(202, "{'executionId': 'ex_1', 'status': 'running'}");
        JsonNode created = ann.send("tools/call", EXECUTE).path("result");
        assertThat(created.path("resultType").asString()).isEqualTo("task");
        return created.path("taskId").asString();
    }

    private JsonNode task(String method, String id) {
        return ann.send(method, Json.object().put("taskId", id));
    }

    private void backendSays(int status, String body) {
        server.backend.answers(status, json(body).toString());
    }
}
