package dev.chartermcp.nodes.wiring;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs or the outputs of one node, and the words for getting them wrong. */
public record Ports(Node node, String side, List<Port> all) {
    /** Nothing if the registry does not know the node's type. */
    public static Optional<Ports> outputs(NodeRegistry registry, Node node) {
        return registry.find(node.type()).map(definition -> new Ports(node, "output", definition.outputsOf(node)));
    }

    /** Nothing if the registry does not know the node's type. */
    public static Optional<Ports> inputs(NodeRegistry registry, Node node) {
        return registry.find(node.type()).map(definition -> new Ports(node, "input", definition.inputs()));
    }

    public Optional<Port> named(@Nullable String name) {
        return all.stream().filter(port -> port.name().equals(name)).findFirst();
    }

    /** The port with this name if there is one, and otherwise all of them. */
    public List<Port> candidates(@Nullable String name) {
        return named(name).map(List::of).orElse(all);
    }

    /** A problem if there are no ports on this side, or {@code name} is given and is none of them. */
    private Optional<Problem> missing(@Nullable String name) {
        if (all.isEmpty()) {
            return Optional.of(new Problem(
                            "UNKNOWN_PORT",
                            "%s has no %s ports.".formatted(node, side),
                            "Edges lead away from triggers and towards outputs; check the direction.")
                    .at(node));
        }
        if (name == null || named(name).isPresent()) {
            return Optional.empty();
        }
        List<String> names = all.stream().map(Port::name).toList();
        return Optional.of(new Problem(
                        "UNKNOWN_PORT",
                        "%s has no %s port \"%s\".".formatted(node, side, name),
                        "%s Its %ss are: %s.".formatted(Nearest.didYouMean(name, names), side, listed(all)))
                .at(node));
    }

    /** The ports that are missing at either end of an edge, as far as its nodes' types are known. */
    public static List<Problem> missingAtEnds(
            Optional<Ports> outputs, @Nullable String output, Optional<Ports> inputs, @Nullable String input) {
        return Stream.of(outputs.flatMap(ports -> ports.missing(output)), inputs.flatMap(ports -> ports.missing(input)))
                .flatMap(Optional::stream)
                .toList();
    }

    public static Problem mismatch(Node source, List<Port> outputs, Node target, List<Port> inputs) {
        return new Problem(
                "PORT_TYPE_MISMATCH",
                "%s gives %s, but %s takes %s.".formatted(source, listed(outputs), target, listed(inputs)),
                "Put a node between them: transform.template makes text, and transform.json picks out a part.");
    }

    public static Problem taken(Node target, Port input, Edge holder) {
        return new Problem(
                        "PORT_ALREADY_CONNECTED",
                        "The input %s of %s takes one edge, and already has %s from %s."
                                .formatted(input.name(), target, holder.id(), holder.source()),
                        "Remove one of the edges, or join the branches with a logic.merge node.")
                .at(target);
    }

    public static Problem ambiguous(Node source, Node target, List<Pairing> pairings) {
        return new Problem(
                "AMBIGUOUS_PORTS",
                "%s and %s can be joined in %d ways.".formatted(source, target, pairings.size()),
                pairings.stream()
                        .map(pairing ->
                                pairing.from().name() + " -> " + pairing.to().name())
                        .collect(joining(", ", "Give sourcePort and targetPort, one of: ", ".")));
    }

    private static String listed(List<Port> ports) {
        return ports.stream().map(Port::toString).collect(joining(", "));
    }
}
