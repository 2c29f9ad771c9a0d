package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.TestClient;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class WorkflowToolsTest {
    private final TestClient client = EquippedCharter.in("license").newOrganization();
    private final Workspace workspace = new Workspace(client);

    @Test
    void twentyParallelEditsLeaveTwentyNodesInTwentyPlaces() {
        ObjectNode arguments =
                Json.object().put("workflowId", workspace.id("wf_1")).put("nodeType", "output.response");

        Flux.range(0, 20)
                .flatMap(i -> client.callLater("add_node", arguments))
                .doOnNext(Answer::result)
                .blockLast();

        JsonNode nodes = graph().path("nodes");
        assertThat(nodes).hasSize(20);
        assertThat(nodes.findValues("position")).hasSize(20).doesNotHaveDuplicates();
    }

    @Test
    void oneCallBuildsAWorkflowThatRunsAndIsLaidOutLeftToRight() {
        String operations = """
                "workflowId": "wf_1", "operations": [
                  {"op": "add_node", "ref": "ask", "nodeType": "trigger.manual"},
                  {"op": "add_node", "ref": "find", "nodeType": "rag.retrieve", "config": {"collectionId": "col_1"}},
                  {"op": "add_node", "ref": "end", "nodeType": "output.response"},
                  {"op": "connect_nodes", "sourceNodeId": "ask", "targetNodeId": "find"},
                  {"op": "connect_nodes", "sourceNodeId": "find", "targetNodeId": "end"}]""";

        JsonNode dry = result("edit_workflow", "{'dryRun':true," + operations + "}");
        assertThat(graph().path("nodes")).isEmpty();
        JsonNode real = result("edit_workflow", "{" + operations + "}");

        assertThat(real.at("/validation/valid").asBoolean()).isTrue();
        assertThat(dry.path("validation")).isEqualTo(real.path("validation"));
        assertThat(graph().path("nodes"))
                .extracting(node -> node.at("/position/x").asDouble())
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(outcome(execute()).path("output").toString()).contains(EquippedCharter.ANSWER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'op':'add_node','nodeType':'rag.retreive'}                                                       | rag.retrieve
            {'op':'add_node','nodeType':'rag.retrieve','config':{'topK':900}}                                 | topK
            {'op':'add_node','nodeType':'llm.chat','config':{'apiKey':'sk-0123456789abcdefghijklmnop'}}       | key
            {'op':'add_node'}                                                                                 | needs nodeType
            {'op':'remove_node','nodeId':'a','edgeId':'b'}                                                    | but not edgeId
            {'op':'remove_edge','edgeId':'gone'}                                                              | gone
            """)
    void oneBadOperationIsNamedAndNothingIsSaved(String operation, String named) {
        JsonNode error = call(
                        "edit_workflow",
                        "{'workflowId':'wf_1','operations':[{'op':'add_node','nodeType':'trigger.manual'}," + operation
                                + "]}")
                .toolError();

        assertThat(error.toString()).contains("Operation 2", named).doesNotContain("sk-0123");
        assertThat(graph().path("nodes")).isEmpty();
    }

    @Test
    void aModelIsRefusedInANodeConfigOnlyInSaasMode() {
        String arguments = "{\"workflowId\":\"wf_1\",\"nodeType\":\"llm.chat\",\"config\":{\"model\":\"small\"}}";
        Workspace saas = new Workspace(EquippedCharter.in("saas").newOrganization());

        assertThat(workspace
                        .call("add_node", arguments)
                        .result()
                        .at("/node/data/config/model")
                        .asString())
                .isEqualTo("small");
        assertThat(saas.call("add_node", arguments).errorCode()).isEqualTo("FIELD_NOT_AVAILABLE");
    }

    @Test
    void aConfigIsChangedKeyByKeyAndNullRestoresADefault() {
        result(
                "update_node_config",
                "{'workflowId':'wf_1','nodeId':'node_2','config':{'topK':'9','scoreThreshold':0.5}}");

        JsonNode node = result(
                "update_node_config", "{'workflowId':'wf_1','nodeId':'node_2','config':{'scoreThreshold':null}}");

        assertThat(node.at("/node/data/config"))
                .isEqualTo(
                        Json.object().put("collectionId", workspace.id("col_1")).put("topK", 9));
    }

    @Test
    void aWorkflowCanBeReadInPart() {
        workspace.wire();

        JsonNode outline = result("get_workflow", "{'workflowId':'wf_1','view':'outline'}");
        JsonNode one = result("get_workflow", "{'workflowId':'wf_1','nodeId':'node_1'}");

        assertThat(outline.toString()).contains(workspace.id("edge_2")).doesNotContain(workspace.id("col_1"));
        assertThat(result("get_workflow", "{'workflowId':'wf_1','view':'mermaid'}")
                        .path("mermaid")
                        .asString())
                .startsWith("flowchart");
        assertThat(one.at("/node/type").asString()).isEqualTo("trigger.manual");
        assertThat(one.path("edges").findValuesAsString("id")).containsExactly(workspace.id("edge_1"));
        assertThat(call("get_workflow", "{'workflowId':'wf_1','view':'outline','nodeId':'node_1'}")
                        .errorCode())
                .isEqualTo("INVALID_ARGUMENTS");
    }

    @Test
    @DisplayName("a workflow of 300 KB comes in pages that together hold every node")
    void paged() {
        String node =
                "{'op':'add_node','nodeType':'transform.template','config':{'template':'" + "x".repeat(3000) + "'}}";
        result("edit_workflow", "{'workflowId':'wf_1','operations':" + Collections.nCopies(100, node) + "}");

        Set<String> seen = new HashSet<>();
        for (int offset = 0; offset >= 0; ) {
            JsonNode page = result("get_workflow", "{'workflowId':'wf_1','offset':" + offset + "}");
            assertThat(page.toString().length()).isLessThan(40_000);
            seen.addAll(page.at("/graph/nodes").findValuesAsString("id"));
            offset = page.at("/truncated/nextOffset").asInt(-1);
        }

        assertThat(seen).hasSize(100);
    }

    @Test
    void aProblemThatBothSidesFindIsReportedOnce() {
        JsonNode validation = result("validate_workflow", "{'workflowId':'wf_1'}");

        assertThat(validation.path("valid").asBoolean()).isFalse();
        assertThat(validation.path("errors").findValuesAsString("type"))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aFailedRunNamesItsNodeInTheStatusAndInTheStream() {
        workspace.wire();
        String id = result("execute_workflow", "{'workflowId':'wf_1'}")
                .path("executionId")
                .asString();

        JsonNode outcome = outcome(id);
        List<JsonNode> events =
                EventScripts.received(client.at("/mcp/stream/" + id).get());

        assertThat(outcome.path("status").asString()).isEqualTo("failed");
        assertThat(outcome.at("/failedNode/nodeId").asString()).isEqualTo(workspace.id("node_2"));
        assertThat(outcome.at("/failedNode/error").asString()).contains("query");
        assertThat(events.get(events.size() - 1).path("nodeId").asString()).isEqualTo(workspace.id("node_2"));
    }

    @Test
    void anEarlyAndALateSubscriberSeeTheSameStory() {
        result("edit_workflow", """
                {"workflowId": "wf_1", "operations": [
                  {"op": "add_node", "ref": "ask", "nodeType": "trigger.manual"},
                  {"op": "add_node", "ref": "say", "nodeType": "llm.streaming"},
                  {"op": "add_node", "ref": "end", "nodeType": "output.response"},
                  {"op": "connect_nodes", "sourceNodeId": "ask", "targetNodeId": "say"},
                  {"op": "connect_nodes", "sourceNodeId": "say", "targetNodeId": "end"}]}""");
        TestClient stream = client.at("/stream/" + execute());

        for (Answer subscriber : List.of(stream.get(), stream.get())) {
            List<JsonNode> events = EventScripts.received(subscriber);
            assertThat(events)
                    .extracting(event -> event.path("type").asString())
                    .startsWith("start", "node_start")
                    .contains("token", "node_output", "node_complete")
                    .endsWith("complete");
            assertThat(events.stream()
                            .map(event -> event.path("token").asString(""))
                            .collect(Collectors.joining()))
                    .isEqualTo(EquippedCharter.ANSWER);
        }
    }

    private String execute() {
        return result("execute_workflow", "{'workflowId':'wf_1','input':{'query':'notice period'}}")
                .path("executionId")
                .asString();
    }

    private JsonNode outcome(String executionId) {
        return result("get_execution_status", "{'executionId':'" + executionId + "','waitSeconds':45}");
    }

    private JsonNode graph() {
        return result("get_workflow", "{'workflowId':'wf_1'}").path("graph");
    }

    private JsonNode result(String tool, String arguments) {
        return call(tool, arguments).result();
    }

    private Answer call(String tool, String arguments) {
        return workspace.call(tool, arguments.replace('\'', '"'));
    }
}
