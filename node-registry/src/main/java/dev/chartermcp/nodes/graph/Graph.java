package dev.chartermcp.nodes.graph;

import dev.chartermcp.common.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An immutable graph. Whatever JSON goes in comes out again, however little of it Charter understands. */
public final class Graph {
    private final ObjectNode rest;
    private final List<Node> nodes;
    private final List<Edge> edges;
    private final Map<String, Node> byId = new HashMap<>();

    private Graph(ObjectNode rest, List<Node> nodes, List<Edge> edges) {
        this.rest = rest;
        this.nodes = List.copyOf(nodes);
        this.edges = List.copyOf(edges);
        nodes.forEach(node -> byId.putIfAbsent(node.id(), node));
    }

    /** Reads the {@code graph} of a workflow, which the caller must not change afterwards. Absent is empty. */
    public static Graph of(@Nullable JsonNode json) {
        ObjectNode graph = json instanceof ObjectNode object ? object : Json.object();
        ObjectNode rest = Json.object().setAll(graph);
        rest.putArray("nodes");
        rest.putArray("edges");
        return new Graph(
                rest,
                graph.path("nodes").valueStream().map(Node::new).toList(),
                graph.path("edges").valueStream().map(Edge::new).toList());
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Edge> edges() {
        return edges;
    }

    /** The first node with this id. */
    public Optional<Node> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The node with this id, or else the only one with this label. Otherwise throws {@link RefusedException}. */
    public Node node(String idOrLabel) {
        return find(idOrLabel).orElseGet(() -> new NodeNames(nodes).labelled(idOrLabel));
    }

    /** A graph with these nodes and edges, and this one's viewport and other fields. */
    public Graph with(List<Node> newNodes, List<Edge> newEdges) {
        return new Graph(rest, newNodes, newEdges);
    }

    /** The nodes and the edges between them, without the edges that lead nowhere. */
    public Digraph shape() {
        Digraph shape = new Digraph(nodes.stream().map(Node::id).toList());
        edges.stream()
                .filter(edge -> byId.containsKey(edge.source()) && byId.containsKey(edge.target()))
                .forEach(edge -> shape.join(edge.source(), edge.target()));
        return shape;
    }

    /** A copy that the caller may change. */
    public ObjectNode toJson() {
        ObjectNode json = rest.deepCopy();
        ArrayNode nodeList = json.putArray("nodes");
        nodes.forEach(node -> nodeList.add(node.json().deepCopy()));
        ArrayNode edgeList = json.putArray("edges");
        edges.forEach(edge -> edgeList.add(edge.json().deepCopy()));
        return json;
    }
}
