package dev.chartermcp.nodes.wiring;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Problem;
import java.util.List;

/** The words for a cycle. */
public final class Cycles {
    private static final int NAMED = 8;

    private Cycles() {}

    public static Problem problem(Graph graph, List<String> nodeIds) {
        String names = nodeIds.stream()
                .limit(NAMED)
                .map(id -> graph.node(id).toString())
                .collect(joining(", "));
        String more = nodeIds.size() > NAMED ? " and " + (nodeIds.size() - NAMED) + " more" : "";
        return new Problem(
                "CYCLE",
                "The edges form a cycle through %s%s.".formatted(names, more),
                "Leave out the edge that leads back. To repeat nodes, put them behind a logic.loop's item port.");
    }
}
