package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.tools.WorkflowEdge;
import dev.chartermcp.api.ignitionrag.tools.WorkflowGraph;
import dev.chartermcp.api.ignitionrag.tools.WorkflowNode;
import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.view.Mermaid;
import dev.chartermcp.nodes.view.Outline;
import java.util.List;
import java.util.function.Predicate;

/** A graph on its way into a result, without secrets or the fields of another mode. It cannot be written back. */
final class ShownGraph {
    private final Graph graph;

    ShownGraph(NodeRegistry registry, Graph stored) {
        this.graph = registry.shown(stored);
    }

    WorkflowGraph whole() {
        return Json.MAPPER.treeToValue(graph.toJson(), WorkflowGraph.class);
    }

    List<String> outline() {
        return Outline.of(graph);
    }

    String mermaid() {
        return Mermaid.of(graph);
    }

    WorkflowNode node(String idOrLabel) {
        return Json.MAPPER.treeToValue(graph.node(idOrLabel).json(), WorkflowNode.class);
    }

    WorkflowEdge edge(String id) {
        return edges(edge -> edge.id().equals(id)).get(0);
    }

    List<WorkflowEdge> edgesOf(String nodeId) {
        return edges(edge -> edge.source().equals(nodeId) || edge.target().equals(nodeId));
    }

    private List<WorkflowEdge> edges(Predicate<Edge> wanted) {
        return graph.edges().stream()
                .filter(wanted)
                .map(edge -> Json.MAPPER.treeToValue(edge.json(), WorkflowEdge.class))
                .toList();
    }
}
