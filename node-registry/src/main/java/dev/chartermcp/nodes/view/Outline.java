package dev.chartermcp.nodes.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A graph in one line a node: its id, type and label, and where its edges lead. */
public final class Outline {
    private Outline() {}

    /** Lines such as {@code retrieve_1a2b3c rag.retrieve "Search": documents -> response_4d5e6f.value (edge_7a8b9c)}. */
    public static List<String> of(Graph graph) {
        Map<String, List<Edge>> leaving = graph.edges().stream().collect(groupingBy(Edge::source));
        Set<String> inRunOrder = new LinkedHashSet<>(graph.shape().order());
        graph.nodes().forEach(node -> inRunOrder.add(node.id()));
        return inRunOrder.stream()
                .map(id -> line(graph.node(id), leaving.getOrDefault(id, List.of())))
                .toList();
    }

    private static String line(Node node, List<Edge> edges) {
        String head = word(node.id()) + " " + word(node.type()) + " " + quoted(node.label());
        return edges.isEmpty() ? head : edges.stream().map(Outline::arrow).collect(joining(", ", head + ": ", ""));
    }

    private static String arrow(Edge edge) {
        String from = edge.sourcePort();
        String to = edge.targetPort();
        return "%s-> %s%s (%s)"
                .formatted(
                        from == null ? "" : word(from) + " ",
                        word(edge.target()),
                        to == null ? "" : "." + word(to),
                        word(edge.id()));
    }

    private static String word(String text) {
        boolean plain =
                !text.isEmpty() && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || "._-".indexOf(c) >= 0);
        return plain ? text : quoted(text);
    }

    private static String quoted(String text) {
        return Json.MAPPER.writeValueAsString(text);
    }
}
