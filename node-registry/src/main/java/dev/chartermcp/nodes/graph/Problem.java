package dev.chartermcp.nodes.graph;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a graph, or with a change to one.
 *
 * @param type stable, in upper snake case
 * @param message what is wrong; it never repeats a config value
 * @param fix what to do about it
 */
public record Problem(
        String type,
        String message,
        String fix,
        @Nullable String nodeId,
        @Nullable String edgeId) {
    public Problem(String type, String message, String fix) {
        this(type, message, fix, null, null);
    }

    public Problem at(Node node) {
        return new Problem(type, message, fix, node.id(), edgeId);
    }

    public Problem at(Edge edge) {
        return new Problem(type, message, fix, nodeId, edge.id());
    }

    /** The same problem, with words that say where it is put before the message. */
    public Problem in(String place) {
        return new Problem(type, place + ": " + message, fix, nodeId, edgeId);
    }
}
