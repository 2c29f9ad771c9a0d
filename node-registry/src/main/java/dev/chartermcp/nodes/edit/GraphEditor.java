package dev.chartermcp.nodes.edit;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Graph;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * Applies edits to a graph, all or none. Only what an edit changes is checked, so a graph that another program wrote
 * can be edited as it is. Nothing is stored here: a dry run is the same call, with the result thrown away.
 */
public final class GraphEditor {
    private final NodeRegistry registry;
    private final RandomGenerator random;

    public GraphEditor(NodeRegistry registry) {
        this(registry, new Random());
    }

    GraphEditor(NodeRegistry registry, RandomGenerator random) {
        this.registry = registry;
        this.random = random;
    }

    /** The edited graph. Otherwise throws {@link RefusedException} with the problems of every edit. */
    public Edited apply(Graph graph, List<? extends Edit> edits) {
        return new Batch(registry, new Draft(graph, random), List.copyOf(edits)).run();
    }
}
