package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import java.util.List;

/**
 * One version of a workflow, ready to be checked or run.
 *
 * @param owner whom its schedules and webhooks act for
 */
public record Program(Workflow workflow, long version, Tenant owner, Graph graph) {
    public static Program of(Stored<Workflow> stored) {
        Graph graph = Graph.of(Json.MAPPER.valueToTree(stored.value().getGraph()));
        return new Program(stored.value(), stored.version(), stored.owner(), graph);
    }

    public String workflowId() {
        return workflow.getId();
    }

    public List<Node> nodesOf(NodeType type) {
        return graph.nodes().stream()
                .filter(node -> node.type().equals(type.id()))
                .toList();
    }

    /** Where a run by hand starts: the manual triggers or, so that any workflow can be tried, its first trigger. */
    public List<Node> manualEntries() {
        List<Node> manual = nodesOf(NodeType.TRIGGER_MANUAL);
        return manual.isEmpty()
                ? graph.nodes().stream()
                        .filter(node -> node.type().startsWith("trigger."))
                        .limit(1)
                        .toList()
                : manual;
    }
}
