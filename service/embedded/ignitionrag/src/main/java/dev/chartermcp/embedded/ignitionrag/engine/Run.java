package dev.chartermcp.embedded.ignitionrag.engine;

import static java.util.stream.Collectors.toSet;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.wiring.DeadEnds;
import dev.chartermcp.nodes.wiring.RunPlan;
import dev.chartermcp.nodes.wiring.Wiring;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One walk through a valid graph. The first node to fail ends it. */
final class Run {
    private final Engine engine;
    private final RunContext context;
    private final RunListener listener;
    private final Wiring wiring;
    private final RunPlan plan;
    private final DeadEnds deadEnds;
    private final Set<String> entries;
    private final Set<String> visited = new HashSet<>();
    private final Budget budget = new Budget();
    private final RunOutput output = new RunOutput();
    private boolean warned;

    Run(Engine engine, RunContext context, List<Node> entries, RunListener listener) {
        this.engine = engine;
        this.context = context;
        this.listener = listener;
        this.entries = entries.stream().map(Node::id).collect(toSet());
        wiring = new Wiring(engine.registry(), context.program().graph());
        plan = new RunPlan(wiring);
        deadEnds = new DeadEnds(engine.registry(), wiring, plan);
    }

    RunContext context() {
        return context;
    }

    RunListener listener() {
        return listener;
    }

    ObjectNode toEnd() {
        Frame frame = new Frame();
        plan.top().forEach(node -> visit(node, frame));
        wiring.graph().nodes().stream()
                .filter(node -> !visited.contains(node.id()))
                .forEach(listener::skipped);
        ObjectNode result = output.toJson();
        if (result.isEmpty()) {
            warn("No output node ran, so the output is empty. Each is behind a branch that was not taken, or in a loop"
                    + " with no items.");
        }
        if (!warned) {
            output.response().ifPresent(context::responded);
        }
        return result;
    }

    void warn(String warning) {
        warned = true;
        listener.warned(warning);
    }

    List<JsonNode> pass(Node loop, Frame frame) {
        List<Node> body = plan.body(loop);
        body.forEach(node -> visit(node, frame));
        return body.stream()
                .filter(node -> !wiring.leadsOn(node))
                .flatMap(node -> frame.outcomeOf(node).stream())
                .map(Outcome::value)
                .toList();
    }

    private void visit(Node node, Frame frame) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        Optional<ObjectNode> inputs =
                entries.contains(node.id()) ? Optional.of(Json.object()) : frame.inputs(wiring.into(node));
        if (inputs.isPresent()) {
            visited.add(node.id());
            execute(node, frame, inputs.get());
        }
    }

    private void execute(Node node, Frame frame, ObjectNode inputs) {
        listener.started(node, inputs);
        Outcome outcome;
        try {
            budget.step();
            NodeCall call = new NodeCall(this, frame, node, engine.config(context.program(), node), inputs);
            outcome = engine.executor(node).execute(call);
            budget.spend(outcome.value());
        } catch (RuntimeException | StackOverflowError thrown) {
            ApiException failure = explain(thrown);
            listener.failed(node, failure);
            // A failure inside a loop passes through the loop's node, and keeps the node that caused it.
            throw failure instanceof NodeFailure inner
                    ? inner
                    : new NodeFailure(node.id(), failure.code(), node + " failed: " + failure.getMessage());
        }
        if (deadEnds.of(node).contains(outcome.name())) {
            warn("%s sent its value out of %s, to which nothing is connected.".formatted(node, outcome.name()));
        }
        frame.put(node, outcome);
        output.collect(node, outcome, frame.inLoop());
        listener.completed(node, outcome.value());
    }

    private static ApiException explain(Throwable thrown) {
        if (thrown instanceof CancellationException || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return Failures.explain(thrown);
    }
}
