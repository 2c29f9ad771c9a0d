package dev.chartermcp.nodes.edit;

import dev.chartermcp.nodes.graph.Position;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One change to a graph. A node is named by its id, by the {@code ref} of a node added earlier, or by its label. */
public sealed interface Edit {
    /**
     * Adds a node. Required config may be left for later.
     *
     * @param ref a name by which later edits of the same batch can mean this node; it is not stored
     */
    record AddNode(
            String nodeType,
            @Nullable String label,
            @Nullable ObjectNode config,
            @Nullable Position position,
            @Nullable String ref)
            implements Edit {}

    /** Adds an edge. The ports may be left out where only one pairing fits. */
    record Connect(
            String source,
            String target,
            @Nullable String sourcePort,
            @Nullable String targetPort) implements Edit {}

    /** Changes what is given. Each field of {@code config} replaces the stored one, and {@code null} removes it. */
    record UpdateNode(
            String node,
            @Nullable ObjectNode config,
            @Nullable String label,
            @Nullable Position position) implements Edit {}

    /** Removes a node with its edges. */
    record RemoveNode(String node) implements Edit {}

    record RemoveEdge(String edgeId) implements Edit {}
}
