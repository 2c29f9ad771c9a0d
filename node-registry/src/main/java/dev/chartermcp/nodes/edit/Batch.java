package dev.chartermcp.nodes.edit;

import dev.chartermcp.common.Json;
import dev.chartermcp.nodes.NodeDefinition;
import dev.chartermcp.nodes.NodeRegistry;
import dev.chartermcp.nodes.ProviderKeys;
import dev.chartermcp.nodes.graph.Edge;
import dev.chartermcp.nodes.graph.Graph;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Position;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.graph.RefusedException;
import dev.chartermcp.nodes.wiring.Cycles;
import dev.chartermcp.nodes.wiring.Ports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run through a list of edits. A faulty edit is reported and, as far as it can be, still applied to the draft, so
 * that the edits after it are judged on their own merits.
 */
final class Batch {
    private final NodeRegistry registry;
    private final Draft draft;
    private final List<Edit> edits;
    private final List<Problem> problems = new ArrayList<>();
    private final Map<String, Integer> newEdges = new HashMap<>();
    private final Map<String, Integer> droppedPorts = new HashMap<>();
    private int current;

    Batch(NodeRegistry registry, Draft draft, List<Edit> edits) {
        this.registry = registry;
        this.draft = draft;
        this.edits = edits;
    }

    Edited run() {
        List<Change> changes = new ArrayList<>();
        for (current = 0; current < edits.size(); current++) {
            try {
                changes.add(apply(edits.get(current)));
            } catch (RefusedException refused) {
                refused.problems().forEach(this::report);
            }
        }
        Graph graph = draft.toGraph();
        reportStrandedEdges(graph);
        reportNewCycles(graph);
        if (!problems.isEmpty()) {
            throw new RefusedException(problems);
        }
        return new Edited(Layout.of(graph), changes);
    }

    private Change apply(Edit edit) {
        if (edit instanceof Edit.AddNode add) {
            return add(add);
        }
        if (edit instanceof Edit.UpdateNode update) {
            return update(update);
        }
        if (edit instanceof Edit.Connect connect) {
            Edge edge = new Connector(registry, draft).edge(connect);
            draft.add(edge);
            newEdges.put(edge.id(), current);
            return Change.of(edge);
        }
        if (edit instanceof Edit.RemoveNode remove) {
            Node node = draft.node(remove.node());
            return Change.of(node, draft.remove(node));
        }
        return Change.of(draft.removeEdge(((Edit.RemoveEdge) edit).edgeId()));
    }

    private Change add(Edit.AddNode edit) {
        String type = edit.nodeType().strip();
        Optional<NodeDefinition> definition = registry.find(type);
        if (definition.isEmpty()) {
            report(registry.unknownType(type));
        }
        String id = draft.newId(type.substring(type.indexOf('.') + 1));
        Node blank = Node.create(id, type, definition.map(NodeDefinition::title).orElse(type), Json.object());
        Node node = changed(blank, edit.config(), edit.label(), edit.position(), this::report);
        draft.add(node);
        String ref = edit.ref();
        if (ref != null && !ref.isBlank()) {
            draft.remember(ref, node);
        }
        return Change.of(node, List.of());
    }

    private Change update(Edit.UpdateNode edit) {
        Node before = draft.node(edit.node());
        Node after =
                changed(before, edit.config(), edit.label(), edit.position(), problem -> report(problem.at(before)));
        draft.replace(after);
        for (Edge edge : draft.edgesOf(before)) {
            if (edge.source().equals(before.id()) && leavesBy(before, edge) && !leavesBy(after, edge)) {
                droppedPorts.put(edge.id(), current);
            }
        }
        return Change.of(after, List.of());
    }

    private Node changed(
            Node node,
            @Nullable ObjectNode config,
            @Nullable String label,
            @Nullable Position position,
            Consumer<Problem> report) {
        Node result = config == null ? node : new ConfigPatch(registry).apply(node, config, report);
        if (label != null && ProviderKeys.inText(label)) {
            report.accept(ProviderKeys.problem("label"));
        } else if (label != null && !label.isBlank()) {
            result = result.withLabel(label);
        }
        return position == null ? result : result.pinnedAt(position);
    }

    private boolean leavesBy(Node source, Edge edge) {
        return Ports.outputs(registry, source)
                .flatMap(ports -> ports.named(edge.sourcePort()))
                .isPresent();
    }

    /** Checked at the end, like cycles, so that a later edit of the batch may put things right. */
    private void reportStrandedEdges(Graph graph) {
        for (Edge edge : graph.edges()) {
            Integer culprit = droppedPorts.get(edge.id());
            if (culprit != null && !leavesBy(graph.node(edge.source()), edge)) {
                String message = "This takes away the port \"%s\", which the edge %s uses."
                        .formatted(edge.sourcePort(), edge.id());
                report(culprit, new Problem("PORT_IN_USE", message, "Remove that edge first.").at(edge));
            }
        }
    }

    private void reportNewCycles(Graph graph) {
        if (newEdges.isEmpty()) {
            return;
        }
        List<List<String>> cycles = graph.shape().cycles();
        Map<String, Integer> cycleOf = new HashMap<>();
        for (int i = 0; i < cycles.size(); i++) {
            for (String id : cycles.get(i)) {
                cycleOf.put(id, i);
            }
        }
        Map<Integer, Integer> closedBy = new TreeMap<>();
        for (Edge edge : graph.edges()) {
            Integer culprit = newEdges.get(edge.id());
            Integer cycle = cycleOf.get(edge.source());
            if (culprit != null && cycle != null && cycle.equals(cycleOf.get(edge.target()))) {
                closedBy.put(cycle, culprit);
            }
        }
        closedBy.forEach((cycle, culprit) -> report(culprit, Cycles.problem(graph, cycles.get(cycle))));
    }

    private void report(Problem problem) {
        report(current, problem);
    }

    private void report(int index, Problem problem) {
        problems.add(edits.size() == 1 ? problem : problem.in("Operation " + (index + 1)));
    }
}
