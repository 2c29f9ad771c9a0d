package dev.chartermcp.nodes.wiring;

import dev.chartermcp.nodes.graph.Digraph;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The order in which the nodes of a graph without cycles run. The nodes behind a loop's {@code item} port are its
 * body. A body runs as part of its loop, so whatever it reads from outside is ordered before the loop.
 */
public final class RunPlan {
    public static final String ITEM_PORT = "item";

    static final String LOOP_TYPE = "logic.loop";
    private static final int MAX_NESTING = 4;

    /** For each node, the ids of the loops around it, outermost first. */
    private final Map<String, List<String>> loopsAround = new HashMap<>();

    private final List<Node> top = new ArrayList<>();
    private final Map<String, List<Node>> bodies = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    public RunPlan(Wiring wiring) {
        Graph graph = wiring.graph();
        List<String> ids = graph.shape().order();
        Digraph steps = new Digraph(ids);
        for (String id : ids) {
            place(graph.node(id), wiring, steps);
        }
        for (String id : steps.order()) {
            List<String> loops = around(id);
            (loops.isEmpty() ? top : bodies.computeIfAbsent(loops.get(loops.size() - 1), unused -> new ArrayList<>()))
                    .add(graph.node(id));
        }
        for (List<String> knot : steps.cycles()) {
            knot.stream()
                    .map(graph::node)
                    .filter(node -> node.type().equals(LOOP_TYPE))
                    .findFirst()
                    .ifPresent(loop -> refuse(
                            loop,
                            "A node behind the item port of %s also waits for that loop to be done.",
                            "Feed each node from item or from done, not from both."));
        }
    }

    /** The nodes outside every loop. */
    public List<Node> top() {
        return Collections.unmodifiableList(top);
    }

    /** The nodes of one pass, without the bodies of the loops among them. */
    public List<Node> body(Node loop) {
        return Collections.unmodifiableList(bodies.getOrDefault(loop.id(), List.of()));
    }

    /** If there are any, the plan is incomplete and must not be run. */
    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    boolean inLoop(Node node) {
        return !around(node.id()).isEmpty();
    }

    private void place(Node node, Wiring wiring, Digraph steps) {
        List<String> loops = wiring.into(node).stream()
                .map(this::loopsAround)
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        if (loops.size() > MAX_NESTING) {
            refuse(
                    node,
                    "%s is inside more than " + MAX_NESTING + " loops.",
                    "Move the inner loops to a tool.custom workflow.");
            return;
        }
        loopsAround.put(node.id(), loops);
        for (Link link : wiring.into(node)) {
            List<String> outer = loopsAround(link);
            if (!loops.subList(0, outer.size()).equals(outer)) {
                refuse(
                        node,
                        "%s is behind the item ports of two separate loops.",
                        "Feed it from the done port of one of them.");
                return;
            }
            steps.join(link.source().id(), outer.size() == loops.size() ? node.id() : loops.get(outer.size()));
        }
    }

    private List<String> loopsAround(Link link) {
        List<String> outer = around(link.source().id());
        return link.startsPassOf()
                .map(loop -> Stream.concat(outer.stream(), Stream.of(loop.id())).toList())
                .orElse(outer);
    }

    private List<String> around(String id) {
        return loopsAround.getOrDefault(id, List.of());
    }

    private void refuse(Node node, String message, String fix) {
        problems.add(new Problem("INVALID_LOOP", message.replace("%s", node.toString()), fix).at(node));
    }
}
