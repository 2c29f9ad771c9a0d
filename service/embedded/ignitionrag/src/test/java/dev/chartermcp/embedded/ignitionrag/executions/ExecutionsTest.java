package dev.chartermcp.embedded.ignitionrag.executions;

import static dev.chartermcp.embedded.ignitionrag.workflows.Flow.assertJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.workflows.Flow;
import dev.chartermcp.embedded.ignitionrag.workflows.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

class ExecutionsTest {
    private final TenantClient client = TestBackend.shared().newTenant();

    @AutoClose
    private final Site site = new Site();

    @Test
    void theFirstWorkflowReturnsTheMatchingPassage() {
        String collection = client.newCollection();
        client.ingest(collection, "lease.md", "The notice period is three months.")
                .ok();
        client.ingest(collection, "rules.md", "All bicycles are kept in the cellar.")
                .ok();
        Flow flow = Flow.through(client, "rag.retrieve", "{'collectionId':'" + collection + "'}");

        assertJson(flow.validation(), "{'valid':true,'errors':[],'warnings':[]}");
        assertThat(flow.result("{'query':'Where do bikes go?'}")
                        .at("/0/content")
                        .asString())
                .contains("cellar");
    }

    @Test
    void aWorkflowsRunsAreListedNewestFirstWithoutTheirOutputs() {
        Flow flow = Flow.through(client, "transform.template", "{'template':'Hello'}");
        Flow.through(client, "transform.template", "{'template':'Other'}").result("{}");
        List<String> ids = Stream.generate(() -> flow.run("{}").path("id").asString())
                .limit(3)
                .toList();
        String path = "/workflows/" + flow.id() + "/executions?limit=2";

        JsonNode runs = client.get(path).ok();

        assertThat(runs).map(run -> run.path("id").asString()).containsExactly(ids.get(2), ids.get(1));
        assertThat(runs.toString()).contains("completed").doesNotContain("Hello");
        client.strangers().forEach(stranger -> stranger.get(path).refused(404, "NOT_FOUND"));
    }

    @Test
    void anEarlyAndALateSubscriberGetTheSameEvents() throws Exception {
        Flow flow = slow(client);
        String id = flow.start("{}");
        site.nextRequest();
        Future<List<JsonNode>> early = CompletableFuture.supplyAsync(() -> flow.events(id));
        await().until(() ->
                flow.execution(id).at("/nodeStates/it/status").asString("").equals("running"));
        site.release();

        assertThat(early.get())
                .map(event -> (event.path("type").asString() + " "
                                + event.path("nodeId").asString(""))
                        .strip())
                .containsExactly(
                        "start",
                        "node_start start",
                        "node_output start",
                        "node_complete start",
                        "node_start it",
                        "node_output it",
                        "node_complete it",
                        "node_start end",
                        "node_output end",
                        "node_complete end",
                        "complete");
        assertThat(flow.events(id).toString()).isEqualTo(early.get().toString());
        assertThat(early.get().get(10).at("/output/result/status").asInt()).isEqualTo(200);
    }

    @Test
    void aFailedRunNamesItsNodeAndErrorAndLeavesATrace() {
        Flow flow = Flow.through(client, "transform.template", "{'template':'{{qeury}}'}");
        JsonNode execution = flow.run("{'query':'q'}");

        assertThat(execution.path("failedNodeId").asString()).isEqualTo("it");
        assertThat(execution.at("/nodeStates/it/error").asString()).contains("\"qeury\"", "It can read: query");
        assertThat(execution.path("nodeStates").propertyNames()).containsExactly("start", "it");
        assertJson(client.get("/traces?status=completed").ok(), "[]");
        JsonNode summary = client.get("/traces?status=failed&kind=workflow&workflowId=" + flow.id())
                .ok()
                .get(0);
        JsonNode trace = client.get("/traces/" + summary.path("id").asString()).ok();
        assertThat(trace.path("executionId").asString())
                .isEqualTo(execution.path("id").asString());
        assertThat(trace.path("spans").findValuesAsString("status")).containsExactly("completed", "failed");
        assertJson(trace.at("/spans/1/input"), "{'value':{'query':'q'}}");
    }

    @Test
    void cancellingStopsARunOnce() throws Exception {
        Flow flow = slow(client);
        String id = flow.start("{}");
        site.nextRequest();

        assertJson(client.delete("/workflows/executions/" + id).ok(), "{'cancelled':true}");
        assertJson(client.delete("/workflows/executions/" + id).ok(), "{'cancelled':false}");
        assertThat(flow.execution(id).findValuesAsString("status"))
                .containsExactly("cancelled", "completed", "cancelled");
        assertThat(flow.events(id))
                .last()
                .satisfies(last -> assertThat(last.path("status").asString()).isEqualTo("cancelled"));
        assertThat(client.get("/traces").ok().at("/0/status").asString()).isEqualTo("cancelled");
    }

    @Test
    void aRunThatACrashOrAStopInterruptedReadsAsFailed() throws Exception {
        try (TestBackend backend = TestBackend.start(Map.of())) {
            TenantClient owner = backend.newTenant();
            Flow flow = slow(owner);
            String id = flow.start("{}");
            await().until(() -> flow.execution(id).path("nodeStates").has("it"));
            // A copy of the database as it is in mid-run is what a killed process leaves behind.
            Path crashed = Path.of("target", "test-data", Ids.next("crashed"));
            Path copy = crashed.resolve(backend.variables()
                    .dataDir()
                    .relativize(backend.bean(BackendFolder.class).resolve("data.db")));
            Files.createDirectories(copy.getParent());
            backend.bean(JdbcClient.class)
                    .sql("VACUUM INTO ?")
                    .param(copy.toString())
                    .update();

            backend.restart();
            assertInterrupted(owner, id);
            try (TestBackend recovered = TestBackend.start(Map.of("DATA_DIR", crashed.toString()))) {
                assertInterrupted(recovered.as(owner.tenant()), id);
            }
        }
    }

    @Test
    void anInvalidWorkflowIsRefusedWithItsProblems() {
        Reply reply = Flow.manual(client).execute("{}");
        assertThat(reply.refused(400, "WORKFLOW_INVALID")).contains("Nothing is connected");
        assertThat(reply.body().at("/details/errors").findValuesAsString("type"))
                .contains("MISSING_INPUT");
    }

    @Test
    void unknownPortsFieldsAndIdleNodesDoNotStopARun() {
        Flow flow = Flow.manual(client)
                .node("it", "transform.template", "{'template':'Hi {{name}}','colour':'red'}")
                .node("note", "vendor.note", "{}")
                .join("start:out in>it:out in>end");
        assertJson(flow.result("{'name':'Ada'}"), "'Hi Ada'");
        assertThat(Flow.through(client, "rag.retreive", "{}").failure("{}", "UNKNOWN_NODE_TYPE"))
                .contains("rag.retrieve");
    }

    @Test
    void variablesComeFromTheInputOrTheirDefaults() {
        Flow flow = Flow.through(client, "transform.template", "{'template':'{{vars.size}} {{vars.unit}}'}")
                .with(
                        "variables",
                        "[{'name':'size','type':'number','required':true},{'name':'unit','type':'string','defaultValue':'kg'}]");
        assertJson(flow.result("{'size':'3'}"), "'3 kg'");
        assertThat(flow.execute("{}").refused(400, "VALIDATION_ERROR")).contains("input.size is required");
        assertThat(flow.execute("{'size':'big'}").refused(400, "VALIDATION_ERROR"))
                .contains("must be of type number");
    }

    @Test
    void aChainOfAThousandNodesRunsUnlessItsValueGrowsWithoutBound() {
        assertJson(chain(1000, "{'mode':'first'}", 1).result("{'a':1}"), "{'a':1}");
        assertThat(chain(200, "{}", 1).failure("{}", "VALUE_TOO_LARGE")).contains("nested");
        assertThat(chain(40, "{}", 2).failure("{'a':'" + "x".repeat(100_000) + "'}", "VALUE_TOO_LARGE"))
                .contains("longer");
    }

    @Test
    void aLargeValueIsWholeInTheOutputAndShortenedInStepsAndTraces() {
        Flow flow = Flow.manual(client).join("start end");
        String id = flow.start("{'a':'" + "x".repeat(50_000) + "'}");
        assertThat(flow.await(id).at("/output/result/a").asString()).hasSize(50_000);
        assertThat(flow.events(id).get(2).at("/output/characters").asInt()).isEqualTo(50_008);
    }

    @Test
    void anOrganisationAtItsLimitOfRunsHoldsUpNoOther() {
        Flow flow = slow(client);
        String first = flow.start("{}");

        List<Reply> replies = Flux.range(0, 220)
                .flatMap(n -> Blocking.call(() -> flow.execute("{}")), 8)
                .collectList()
                .block();

        assertThat(replies)
                .filteredOn(reply -> reply.status() != 202)
                .hasSize(21)
                .allSatisfy(reply -> reply.refused(403, "LIMIT_EXCEEDED"));
        assertJson(Flow.manual(client.backend().newTenant()).join("start end").result("{}"), "{}");
        client.delete("/workflows/executions/" + first).ok();
        flow.execute("{}").ok();
    }

    private Flow chain(int length, String config, int edgesEach) {
        Flow flow = Flow.manual(client);
        for (int i = 0; i < length; i++) {
            flow.node("n" + i, "logic.merge", config);
            for (int edge = 0; edge < edgesEach; edge++) {
                flow.join((i == 0 ? "start" : "n" + (i - 1)) + " n" + i);
            }
        }
        return flow.join("n" + (length - 1) + " end");
    }

    private Flow slow(TenantClient owner) {
        return Flow.through(owner, "tool.http", "{'url':'" + site.url("/slow") + "','timeoutSeconds':120}");
    }

    private static void assertInterrupted(TenantClient owner, String id) {
        JsonNode execution = Flow.of(owner).execution(id);
        assertThat(execution.findValuesAsString("status")).containsExactly("failed", "completed", "failed");
        assertThat(execution.path("errorCode").asString()).isEqualTo("INTERRUPTED");
        assertThat(execution.path("failedNodeId").asString()).isEqualTo("it");
        assertThat(Flow.of(owner).events(id))
                .last()
                .satisfies(last -> assertThat(last.path("type").asString()).isEqualTo("error"));
        assertThat(owner.get("/traces").ok().at("/0/status").asString()).isEqualTo("failed");
    }
}
