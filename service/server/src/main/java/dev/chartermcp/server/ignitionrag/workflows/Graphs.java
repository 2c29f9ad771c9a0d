package dev.chartermcp.server.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.model.WorkflowGraph;
import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Graph;

/** Between the backend's model and the registry's graph. It goes through JSON, so fields unknown to both survive. */
final class Graphs {
    private Graphs() {}

    static Graph of(Workflow workflow) {
        return Graph.of(Json.MAPPER.valueToTree(workflow.getGraph()));
    }

    static WorkflowGraph toModel(Graph graph) {
        return Json.MAPPER.treeToValue(graph.toJson(), WorkflowGraph.class);
    }
}
