package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.model.WorkflowGraph;
import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.spi.ToolContext;
import tools.jackson.databind.JsonNode;

/** Between the backend's model and the registry's graph. It goes through JSON, so fields unknown to both survive. */
final class Graphs {
    private Graphs() {}

    /** The graph is copied here, by an edit, and twice on its way out. */
    static Graph of(Workflow workflow, ToolContext context) {
        JsonNode graph = Json.MAPPER.valueToTree(workflow.getGraph());
        context.reserveCopies(graph, 4);
        return Graph.of(graph);
    }

    static WorkflowGraph toModel(Graph graph) {
        return Json.MAPPER.treeToValue(graph.toJson(), WorkflowGraph.class);
    }
}
