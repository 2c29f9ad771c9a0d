package dev.chartermcp.nodes.validation;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.wiring.Link;
import dev.chartermcp.nodes.wiring.Pairing;
import dev.chartermcp.nodes.wiring.Ports;
import dev.chartermcp.nodes.wiring.Wiring;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Each edge joins two nodes by ports that fit, and each input has the edges that it needs. */
record EdgeRules(NodeRegistry registry, Findings findings) {
    void check(Wiring wiring) {
        Graph graph = wiring.graph();
        graph.edges().forEach(edge -> checkEnds(graph, edge));
        Set<String> fedByForeignEdge = new HashSet<>();
        for (Link link : wiring.links()) {
            if (!checkPorts(link)) {
                fedByForeignEdge.add(link.target().id());
            }
        }
        for (Node node : graph.nodes()) {
            Ports.inputs(registry, node)
                    .ifPresent(inputs -> inputs.all()
                            .forEach(input -> checkInput(node, input, wiring, fedByForeignEdge.contains(node.id()))));
        }
    }

    private void checkEnds(Graph graph, Edge edge) {
        Stream.of(edge.source(), edge.target())
                .filter(id -> graph.find(id).isEmpty())
                .forEach(id -> findings.error(new Problem(
                                "DANGLING_EDGE",
                                "The edge %s names the node \"%s\", which does not exist.".formatted(edge.id(), id),
                                "Remove the edge.")
                        .at(edge)));
    }

    /** Returns whether the registry understands the link. */
    private boolean checkPorts(Link link) {
        Edge edge = link.edge();
        Optional<Ports> outputs = Ports.outputs(registry, link.source());
        Optional<Ports> inputs = Ports.inputs(registry, link.target());
        List<Problem> unknown = Ports.missingAtEnds(outputs, edge.sourcePort(), inputs, edge.targetPort());
        unknown.forEach(problem -> findings.warning(problem.at(edge)));
        if (!unknown.isEmpty() || outputs.isEmpty() || inputs.isEmpty()) {
            return false;
        }
        List<Port> from = outputs.get().candidates(edge.sourcePort());
        List<Port> to = inputs.get().candidates(edge.targetPort());
        List<Pairing> pairings = Pairing.among(from, to);
        if (pairings.isEmpty()) {
            findings.error(
                    Ports.mismatch(link.source(), from, link.target(), to).at(edge));
        } else if (link.from() == null || link.to() == null) {
            findings.warning(new Problem(
                            "AMBIGUOUS_PORTS",
                            "The edge %s names no ports, and it is not clear which it joins.".formatted(edge.id()),
                            "Remove it, and connect the nodes again with sourcePort and targetPort.")
                    .at(edge));
            return false;
        }
        return true;
    }

    private void checkInput(Node node, Port input, Wiring wiring, boolean foreign) {
        List<Edge> edges = wiring.into(node).stream()
                .filter(link -> input.equals(link.to()))
                .map(Link::edge)
                .toList();
        if (edges.isEmpty() && input.required()) {
            findings.errorUnless(
                    foreign,
                    new Problem(
                                    "MISSING_INPUT",
                                    "Nothing is connected to the input %s of %s.".formatted(input, node),
                                    "Connect a node's output to it.")
                            .at(node));
        }
        if (!input.multiple()) {
            edges.stream()
                    .skip(1)
                    .forEach(extra -> findings.error(
                            Ports.taken(node, input, edges.get(0)).at(extra)));
        }
    }
}
