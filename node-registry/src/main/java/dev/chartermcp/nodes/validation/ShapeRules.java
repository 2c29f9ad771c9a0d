package dev.chartermcp.nodes.validation;

import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.graph.Digraph;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.wiring.Cycles;
import dev.chartermcp.nodes.wiring.DeadEnds;
import dev.chartermcp.nodes.wiring.RunPlan;
import dev.chartermcp.nodes.wiring.Wiring;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The graph as a whole: distinct ids, a way from a trigger to an output, no cycles, and loops that nest. */
record ShapeRules(NodeRegistry registry, Findings findings) {
    void check(Wiring wiring) {
        Graph graph = wiring.graph();
        checkIds(graph);
        Digraph shape = graph.shape();
        checkEnds(graph, shape);
        List<List<String>> cycles = shape.cycles();
        cycles.forEach(cycle -> findings.error(Cycles.problem(graph, cycle).at(graph.node(cycle.get(0)))));
        RunPlan plan = new RunPlan(wiring);
        plan.problems().forEach(findings::error);
        DeadEnds deadEnds = new DeadEnds(registry, wiring, plan);
        graph.nodes().forEach(node -> checkBranches(node, deadEnds.of(node)));
    }

    private void checkBranches(Node node, List<String> unconnected) {
        if (!unconnected.isEmpty()) {
            findings.warning(new Problem(
                            "UNCONNECTED_BRANCH",
                            "%s has nothing connected to %s, so a value that leaves by it is dropped."
                                    .formatted(node, String.join(" or ", unconnected)),
                            "Connect it, unless that is what you want.")
                    .at(node));
        }
    }

    private void checkIds(Graph graph) {
        Set<String> ids = new HashSet<>();
        for (Node node : graph.nodes()) {
            if (!ids.add(node.id())) {
                findings.error(new Problem(
                                "DUPLICATE_NODE_ID",
                                "More than one node has the id \"%s\".".formatted(node.id()),
                                "Remove the node, which takes the first with that id, and add it again.")
                        .at(node));
            }
        }
    }

    private void checkEnds(Graph graph, Digraph shape) {
        boolean foreign = graph.nodes().stream()
                .anyMatch(node -> registry.find(node.type()).isEmpty());
        List<String> triggers = idsIn("trigger", graph);
        List<String> outputs = idsIn("output", graph);
        if (outputs.isEmpty()) {
            findings.errorUnless(
                    foreign,
                    new Problem(
                            "MISSING_OUTPUT",
                            "The workflow has no output node.",
                            "Add an output.response node and connect the last step to it."));
        }
        if (triggers.isEmpty()) {
            findings.errorUnless(
                    foreign,
                    new Problem(
                            "MISSING_TRIGGER",
                            "The workflow has no trigger node.",
                            "Add a trigger.manual node and connect it to the first step."));
            return;
        }
        Set<String> reached = shape.reachableFrom(triggers);
        boolean anOutputRuns = outputs.stream().anyMatch(reached::contains);
        for (Node node : graph.nodes()) {
            if (!reached.contains(node.id())) {
                Problem problem = new Problem(
                                "UNREACHABLE_NODE",
                                "No trigger leads to %s, so it never runs.".formatted(node),
                                "Connect it to a node that runs, or remove it.")
                        .at(node);
                findings.errorUnless(foreign || anOutputRuns || !isIn("output", node), problem);
            }
        }
    }

    private static List<String> idsIn(String category, Graph graph) {
        return graph.nodes().stream()
                .filter(node -> isIn(category, node))
                .map(Node::id)
                .toList();
    }

    /** By the prefix, so that a trigger or an output of an unknown type counts too. */
    private static boolean isIn(String category, Node node) {
        return node.type().startsWith(category + ".");
    }
}
