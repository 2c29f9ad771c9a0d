package dev.chartermcp.nodes.wiring;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.graph.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The ports by which a branching node can send its value nowhere. Validation foresees them, and a run reports them. */
public final class DeadEnds {
    private record Exit(String nodeId, String port) {}

    private final NodeRegistry registry;
    private final RunPlan plan;
    private final Set<Exit> connected = new HashSet<>();
    private final Set<String> withUnknownPorts = new HashSet<>();

    public DeadEnds(NodeRegistry registry, Wiring wiring, RunPlan plan) {
        this.registry = registry;
        this.plan = plan;
        for (Link link : wiring.links()) {
            Port from = link.from();
            if (from == null) {
                withUnknownPorts.add(link.source().id());
            } else {
                connected.add(new Exit(link.source().id(), from.name()));
            }
        }
    }

    /** In a loop, a condition with one edge is how passes are left out, so that is no dead end. */
    public List<String> of(Node node) {
        boolean filter = node.type().equals("logic.condition") && plan.inLoop(node);
        List<Port> ports =
                registry.find(node.type()).map(type -> type.outputsOf(node)).orElse(List.of());
        if (ports.size() < 2
                || filter
                || node.type().equals(RunPlan.LOOP_TYPE)
                || withUnknownPorts.contains(node.id())) {
            return List.of();
        }
        return ports.stream()
                .map(Port::name)
                .filter(port -> !connected.contains(new Exit(node.id(), port)))
                .toList();
    }
}
