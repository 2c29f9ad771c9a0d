package dev.chartermcp.nodes.edit;

import dev.chartermcp.nodes.graph.Graph;
import java.util.List;

/** The new graph, and one change for each edit. */
public record Edited(Graph graph, List<Change> changes) {}
