package dev.chartermcp.nodes.edit;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import dev.chartermcp.nodes.wiring.Pairing;
import dev.chartermcp.nodes.wiring.Ports;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the ports of a new edge, or throws {@link RefusedException}. */
final class Connector {
    private final NodeRegistry registry;
    private final Draft draft;

    Connector(NodeRegistry registry, Draft draft) {
        this.registry = registry;
        this.draft = draft;
    }

    Edge edge(Edit.Connect edit) {
        Node source = draft.node(edit.source());
        Node target = draft.node(edit.target());
        String sourcePort = given(edit.sourcePort());
        String targetPort = given(edit.targetPort());
        Optional<Ports> outputs = Ports.outputs(registry, source);
        Optional<Ports> inputs = Ports.inputs(registry, target);
        List<Problem> missing = Ports.missingAtEnds(outputs, sourcePort, inputs, targetPort);
        if (!missing.isEmpty()) {
            throw new RefusedException(missing);
        }
        Pairing pairing = choose(source, candidates(outputs, sourcePort), target, candidates(inputs, targetPort));
        Edge edge = Edge.create(
                draft.newId("edge"),
                source.id(),
                given(pairing.from().name()),
                target.id(),
                given(pairing.to().name()));
        refuseRepeat(source, edge);
        return edge;
    }

    private Pairing choose(Node source, List<Port> outputs, Node target, List<Port> inputs) {
        List<Pairing> fitting = Pairing.among(outputs, inputs);
        if (fitting.isEmpty()) {
            throw refusal(Ports.mismatch(source, outputs, target, inputs));
        }
        List<Pairing> free = fitting.stream()
                .filter(pairing -> holder(target, pairing.to()).isEmpty())
                .toList();
        if (free.isEmpty()) {
            Port input = fitting.get(0).to();
            Edge holder = holder(target, input).orElseThrow();
            throw refusal(Ports.taken(target, input, holder).at(holder));
        }
        if (free.size() > 1) {
            throw refusal(Ports.ambiguous(source, target, free));
        }
        return free.get(0);
    }

    private Optional<Edge> holder(Node target, Port input) {
        if (input.multiple()) {
            return Optional.empty();
        }
        return draft.edgesOf(target).stream()
                .filter(edge ->
                        edge.target().equals(target.id()) && input.name().equals(edge.targetPort()))
                .findFirst();
    }

    private void refuseRepeat(Node source, Edge edge) {
        for (Edge other : draft.edgesOf(source)) {
            if (other.source().equals(edge.source())
                    && other.target().equals(edge.target())
                    && Objects.equals(other.sourcePort(), edge.sourcePort())
                    && Objects.equals(other.targetPort(), edge.targetPort())) {
                throw refusal(new Problem(
                                "DUPLICATE_EDGE",
                                "The edge %s already joins these ports.".formatted(other.id()),
                                "Nothing more is needed.")
                        .at(other));
            }
        }
    }

    /** The ports of a type that the registry lacks are taken on trust. */
    private static List<Port> candidates(Optional<Ports> ports, @Nullable String name) {
        return ports.map(known -> known.candidates(name))
                .orElseGet(() -> List.of(new Port(requireNonNullElse(name, ""), Port.ANY, "", false, true)));
    }

    private static @Nullable String given(@Nullable String port) {
        return port == null || port.isBlank() ? null : port.strip();
    }

    private static RefusedException refusal(Problem problem) {
        return new RefusedException(List.of(problem));
    }
}
