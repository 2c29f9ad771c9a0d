package dev.chartermcp.nodes.wiring;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The edges of a graph with their ports worked out. Validation and execution both read it, so they agree. */
public final class Wiring {
    private final NodeRegistry registry;
    private final Graph graph;
    private final List<Link> links = new ArrayList<>();
    private final Map<String, List<Link>> incoming = new HashMap<>();
    private final Set<String> sources = new HashSet<>();
    private final Map<String, Set<String>> filledInputs = new HashMap<>();

    public Wiring(NodeRegistry registry, Graph graph) {
        this.registry = registry;
        this.graph = graph;
        graph.edges().forEach(edge -> fill(edge.target(), edge.targetPort()));
        for (Edge edge : graph.edges()) {
            graph.find(edge.source())
                    .flatMap(source -> graph.find(edge.target()).map(target -> link(edge, source, target)))
                    .ifPresent(this::add);
        }
    }

    public Graph graph() {
        return graph;
    }

    public List<Link> links() {
        return Collections.unmodifiableList(links);
    }

    /** In the order of the graph's edges. */
    public List<Link> into(Node node) {
        return Collections.unmodifiableList(incoming.getOrDefault(node.id(), List.of()));
    }

    /** Whether any node comes after this one. A loop's own body does not count. */
    public boolean leadsOn(Node node) {
        return sources.contains(node.id());
    }

    private Link link(Edge edge, Node source, Node target) {
        List<Port> from = Ports.outputs(registry, source)
                .map(ports -> ports.candidates(edge.sourcePort()))
                .orElse(List.of());
        List<Port> to = Ports.inputs(registry, target)
                .map(ports -> ports.named(edge.targetPort()).map(List::of).orElseGet(() -> free(ports)))
                .orElse(List.of());
        List<Pairing> pairings = Pairing.among(from, to);
        return pairings.size() == 1
                ? new Link(
                        edge,
                        source,
                        pairings.get(0).from(),
                        target,
                        pairings.get(0).to())
                : new Link(edge, source, only(from), target, only(to));
    }

    private List<Port> free(Ports inputs) {
        Set<String> filled = filledInputs.getOrDefault(inputs.node().id(), Set.of());
        return inputs.all().stream()
                .filter(port -> port.multiple() || !filled.contains(port.name()))
                .toList();
    }

    private void add(Link link) {
        links.add(link);
        incoming.computeIfAbsent(link.target().id(), unused -> new ArrayList<>())
                .add(link);
        if (link.startsPassOf().isEmpty()) {
            sources.add(link.source().id());
        }
        Port to = link.to();
        fill(link.target().id(), to == null ? null : to.name());
    }

    private void fill(String nodeId, @Nullable String input) {
        if (input != null) {
            filledInputs.computeIfAbsent(nodeId, unused -> new HashSet<>()).add(input);
        }
    }

    private static @Nullable Port only(List<Port> ports) {
        return ports.size() == 1 ? ports.get(0) : null;
    }
}
