package dev.chartermcp.nodes.edit;

import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one edit did: the node or the edge that it added, changed or removed. */
public record Change(
        @Nullable String nodeId,
        @Nullable String edgeId,
        @Nullable String sourcePort,
        @Nullable String targetPort,
        List<String> removedEdgeIds) {

    static Change of(Node node, List<String> removedEdgeIds) {
        return new Change(node.id(), null, null, null, removedEdgeIds);
    }

    static Change of(Edge edge) {
        return new Change(null, edge.id(), edge.sourcePort(), edge.targetPort(), List.of());
    }
}
