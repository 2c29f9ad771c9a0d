package dev.chartermcp.nodes;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Short ways to write graphs in tests. JSON is written with single quotes. */
public final class Graphs {
    public static final NodeRegistry LICENSE = NodeRegistry.load("ignitionrag", "license");
    public static final NodeRegistry SAAS = NodeRegistry.load("ignitionrag", "saas");

    private Graphs() {}

    public static ObjectNode json(String text) {
        return (ObjectNode) Json.MAPPER.readTree(text.replace('\'', '"'));
    }

    /** Each line is a node, {@code id type [config]}, or an edge, {@code a[:port] > b[:port]}, whose id is "a-b". */
    public static Graph graph(String... lines) {
        List<Node> nodes = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        for (String line : lines) {
            String[] words = line.split(" ", 3);
            if (words[1].equals(">")) {
                String[] from = Arrays.copyOf(words[0].split(":", 2), 2);
                String[] to = Arrays.copyOf(words[2].split(":", 2), 2);
                edges.add(Edge.create(from[0] + "-" + to[0], from[0], from[1], to[0], to[1]));
            } else {
                nodes.add(Node.create(words[0], words[1], words[0], json(words.length > 2 ? words[2] : "{}"))
                        .pinnedAt(new Position(0, -200.0 * (nodes.size() + 1))));
            }
        }
        return Graph.of(null).with(nodes, edges);
    }
}
