package dev.chartermcp.embedded.ignitionrag.workflows;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WorkflowsTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @Test
    void aGraphComesBackWithEveryFieldThatItWasGiven() {
        String graph = """
                {'nodes':[{'id':'a','type':'vendor.x','data':{'config':{'n':1.50,'none':null},'icon':'i'},'width':7}],
                 'edges':[{'id':'e','source':'a','target':'a','data':{'animated':true}}],'viewport':{'zoom':0.8}}""";
        String id = Flow.of(client).with("graph", graph).id();
        client.patch("/workflows/" + id, Map.of("name", "Renamed")).ok();

        JsonNode stored = client.get("/workflows/" + id).ok();
        assertThat(stored.path("name").asString()).isEqualTo("Renamed");
        assertJson(stored.path("graph"), graph);
    }

    @Test
    void ofSeveralWritesBasedOnOneVersionOnlyOneSucceeds() {
        String path = "/workflows/" + Flow.of(client).id();
        TenantClient based = client.withHeader(
                "If-Match", client.get(path).headers().firstValue("ETag").orElseThrow());

        List<CompletableFuture<Reply>> writes = IntStream.range(0, 8)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> based.patch(path, Map.of("name", "n" + n))))
                .toList();

        assertThat(writes)
                .map(write -> write.join().status())
                .containsOnly(200, 412)
                .containsOnlyOnce(200);
        based.patch(path, Map.of("name", "late")).refused(412, "VERSION_MISMATCH");
    }

    @Test
    void aListGivesTheSizeAndLastRunOfEachButNoGraph() {
        Flow ran = Flow.manual(client).join("start end");
        ran.result("{}");
        String empty = Flow.of(client).id();

        assertThat(client.get("/workflows").ok().valueStream())
                .extracting(
                        item -> item.path("id").asString(),
                        item -> item.path("nodeCount").asInt(),
                        item -> item.path("lastExecutionStatus").asString(""),
                        item -> item.has("graph"))
                .containsExactly(tuple(empty, 0, "", false), tuple(ran.id(), 2, "completed", false));
    }

    @Test
    void aDeletedWorkflowIsGoneAndItsRunsRemain() {
        Flow flow = Flow.manual(client).join("start end");
        String executionId = flow.run("{}").path("id").asString();
        client.delete("/workflows/" + flow.id()).ok();

        client.get("/workflows/" + flow.id()).refused(404, "NOT_FOUND");
        assertThat(flow.execution(executionId).path("status").asString()).isEqualTo("completed");
    }

    @Test
    void refusesAProviderKeyOrAnUnknownDefaultCollectionAndStoresNothing() {
        client.post(
                        "/workflows",
                        json(
                                "{'name':'x','graph':{'edges':[],'nodes':[{'id':'a','type':'llm.chat','data':{'config':{'apiKey':'k'}}}]}}"))
                .refused(400, "PROVIDER_KEY_IN_GRAPH");
        client.post("/workflows", json("{'name':'x','defaultCollectionId':'nope'}"))
                .refused(404, "NOT_FOUND");
        assertJson(client.get("/workflows").ok(), "[]");
    }

    @Test
    void validationNamesMalformedTextAndWarnsOfWhatIsMissing() {
        JsonNode validation = Flow.manual(client)
                .node("template", "transform.template", "{'template':'{{#open}}'}")
                .node("if", "logic.condition", "{'expression':'valeu > 1'}")
                .node("clock", "trigger.schedule", "{'cron':'every day'}")
                .node(
                        "tool",
                        "trigger.tool",
                        "{'name':'t','description':'d','parameters':{'type':'object','$ref':'#'}}")
                .node("chat", "llm.chat", "{}")
                .node("web", "tool.web_search", "{}")
                .node("find", "rag.retrieve", "{'collectionId':'nope'}")
                .join("start template if:true end", "start chat web end", "start find end")
                .validation();

        assertThat(validation.path("valid").asBoolean()).isFalse();
        assertThat(problems(validation.path("errors")))
                .containsExactly(
                        "template INVALID_TEMPLATE",
                        "if INVALID_EXPRESSION",
                        "clock INVALID_SCHEDULE",
                        "tool INVALID_SCHEMA");
        assertThat(problems(validation.path("warnings")))
                .containsExactly(
                        "if UNCONNECTED_BRANCH",
                        "chat LLM_NOT_CONFIGURED",
                        "web WEB_SEARCH_NOT_CONFIGURED",
                        "find NOT_FOUND");
    }

    @Test
    @DisplayName("a stranger gets the same answer as for a workflow, run or trace that does not exist")
    void hidesEverythingFromStrangers() {
        Flow flow = Flow.manual(client).join("start end");
        String workflow = "/workflows/" + flow.id();
        String execution = "/workflows/executions/" + flow.run("{}").path("id").asString();
        String trace = "/traces/" + client.get("/traces").ok().at("/0/id").asString();

        for (TenantClient stranger : client.strangers()) {
            assertThat(List.of(
                            stranger.get(workflow),
                            stranger.patch(workflow, "{}"),
                            stranger.delete(workflow),
                            stranger.post(workflow + "/validate", null),
                            stranger.post(workflow + "/execute", "{}"),
                            stranger.get(execution),
                            stranger.delete(execution),
                            stranger.get(execution + "/events"),
                            stranger.get(trace)))
                    .allSatisfy(reply -> reply.refused(404, "NOT_FOUND"));
            assertJson(stranger.get("/workflows").ok(), "[]");
            assertJson(stranger.get("/traces").ok(), "[]");
        }
    }

    private static Stream<String> problems(JsonNode list) {
        return list.valueStream()
                .map(problem -> problem.path("nodeId").asString() + " "
                        + problem.path("type").asString());
    }
}
