package dev.chartermcp.nodes.wiring;

import dev.chartermcp.nodes.Port;
import java.util.ArrayList;
import java.util.List;

/** An output and an input that it can feed. */
public record Pairing(Port from, Port to) {
    /** The pairings that fit. Where an output fits several inputs and one has its name, that one alone. */
    public static List<Pairing> among(List<Port> outputs, List<Port> inputs) {
        List<Pairing> pairings = new ArrayList<>();
        for (Port from : outputs) {
            List<Port> fitting = inputs.stream().filter(from::feeds).toList();
            List<Port> namesakes =
                    fitting.stream().filter(to -> to.name().equals(from.name())).toList();
            (namesakes.isEmpty() ? fitting : namesakes).forEach(to -> pairings.add(new Pairing(from, to)));
        }
        return pairings;
    }
}
