package dev.chartermcp.nodes.edit;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.NodeNames;
import dev.chartermcp.nodes.graph.RefusedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** A graph while it is being edited, indexed so that an edit costs what it touches and not the whole graph. */
final class Draft {
    private final Graph original;
    private final RandomGenerator random;

    /** Keyed by a serial number, since a stored graph may repeat an id and must lose nothing by it. */
    private final Map<Integer, Node> nodes = new LinkedHashMap<>();

    private final Map<Integer, Edge> edges = new LinkedHashMap<>();
    private final Map<String, Deque<Integer>> nodesById = new HashMap<>();
    private final Map<String, Deque<Integer>> edgesById = new HashMap<>();
    private final Map<String, Set<Integer>> edgesByNode = new HashMap<>();
    private final Map<String, String> refs = new HashMap<>();
    private final NodeNames names = new NodeNames(List.of());
    private int serial;

    Draft(Graph original, RandomGenerator random) {
        this.original = original;
        this.random = random;
        original.nodes().forEach(this::add);
        original.edges().forEach(this::add);
    }

    Graph toGraph() {
        return original.with(List.copyOf(nodes.values()), List.copyOf(edges.values()));
    }

    /** Random, so that an id kept from a removed node or from another workflow names nothing. */
    String newId(String kind) {
        String id;
        do {
            id = kind + "_" + HexFormat.of().toHexDigits(random.nextInt()).substring(2);
        } while (nodesById.containsKey(id) || edgesById.containsKey(id) || refs.containsKey(id));
        return id;
    }

    Node node(String name) {
        Integer key = keys(nodesById, refs.getOrDefault(name, name)).peek();
        return key == null ? names.labelled(name) : requireNonNull(nodes.get(key));
    }

    void remember(String ref, Node node) {
        if (!keys(nodesById, ref).isEmpty() || refs.putIfAbsent(ref, node.id()) != null) {
            throw new RefusedException(
                    "DUPLICATE_REF",
                    "\"%s\" already names another node.".formatted(ref),
                    "Give each new node its own ref.");
        }
    }

    List<Edge> edgesOf(Node node) {
        return touching(node.id()).stream()
                .map(key -> requireNonNull(edges.get(key)))
                .toList();
    }

    void add(Node node) {
        nodes.put(++serial, node);
        keys(nodesById, node.id()).add(serial);
        names.add(node);
    }

    void add(Edge edge) {
        edges.put(++serial, edge);
        keys(edgesById, edge.id()).add(serial);
        touching(edge.source()).add(serial);
        touching(edge.target()).add(serial);
    }

    void replace(Node node) {
        names.remove(requireNonNull(nodes.put(keys(nodesById, node.id()).element(), node)));
        names.add(node);
    }

    /** Returns the ids of the edges that went with the node. They stay while another node has the same id. */
    List<String> remove(Node node) {
        Deque<Integer> namesakes = keys(nodesById, node.id());
        names.remove(requireNonNull(nodes.remove(namesakes.remove())));
        List<String> removed = new ArrayList<>();
        if (namesakes.isEmpty()) {
            for (Integer key : List.copyOf(touching(node.id()))) {
                removed.add(removeEdgeAt(key).id());
            }
        }
        return removed;
    }

    Edge removeEdge(String id) {
        Integer key = keys(edgesById, id).peek();
        if (key == null) {
            List<String> ids = edges.values().stream().map(Edge::id).toList();
            throw new RefusedException(
                    "EDGE_NOT_FOUND",
                    "No edge has the id \"%s\".".formatted(id),
                    (Nearest.didYouMean(id, ids) + " get_workflow lists the edges.").strip());
        }
        return removeEdgeAt(key);
    }

    private Edge removeEdgeAt(Integer key) {
        Edge edge = requireNonNull(edges.remove(key));
        keys(edgesById, edge.id()).remove(key);
        touching(edge.source()).remove(key);
        touching(edge.target()).remove(key);
        return edge;
    }

    private Set<Integer> touching(String nodeId) {
        return edgesByNode.computeIfAbsent(nodeId, unused -> new LinkedHashSet<>());
    }

    private static Deque<Integer> keys(Map<String, Deque<Integer>> index, String id) {
        return index.computeIfAbsent(id, unused -> new ArrayDeque<>(1));
    }
}
