package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.api.ignitionrag.model.NodeState;
import dev.chartermcp.api.ignitionrag.model.TraceSpan;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.engine.RunListener;
import dev.chartermcp.embedded.ignitionrag.traces.Abridger;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import dev.chartermcp.nodes.graph.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The record of one run while it lasts: node states, events and trace. Followers get each event at once; the database
 * gets them in batches, since a write for each token or step would cost more than the step.
 */
final class Journal implements RunListener {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final int MAX_WARNINGS = 20;

    private final Execution execution;
    private final ExecutionStore store;
    private final Recording trace;
    private final Map<String, NodeState> states = new LinkedHashMap<>();
    private final Map<String, TraceSpan> openSpans = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Abridger abridger = new Abridger();
    private final Sinks.Many<ExecutionEvent> followers = Sinks.many().replay().all();
    private final List<ExecutionEvent> unsaved = new ArrayList<>();

    Journal(Execution execution, ExecutionStore store, Recording trace) {
        this.execution = execution.nodeStates(states);
        this.store = store;
        this.trace = trace;
        publish(event(execution, "start"));
    }

    static ExecutionEvent event(Execution execution, String type) {
        return new ExecutionEvent().type(type).executionId(execution.getId()).timestamp(Timestamps.now());
    }

    /** Every event so far, and then each new one, up to the last. */
    Flux<ExecutionEvent> events() {
        return followers.asFlux();
    }

    @Override
    public synchronized void started(Node node, ObjectNode inputs) {
        if (open()) {
            states.put(node.id(), state(node, Ending.RUNNING));
            openSpans.put(
                    node.id(),
                    new TraceSpan()
                            .kind("node")
                            .name(node.label())
                            .nodeId(node.id())
                            .startedAt(Timestamps.now())
                            .input(inputs));
            publish(event(node, "node_start"));
        }
    }

    @Override
    public synchronized void token(Node node, String token) {
        if (open()) {
            publish(event(execution, "token").nodeId(node.id()).token(token));
        }
    }

    @Override
    public synchronized void completed(Node node, JsonNode output) {
        if (open()) {
            publish(event(node, "node_output").output(abridger.shorten(output)));
            finish(node, state(node, Ending.COMPLETED), output);
        }
    }

    @Override
    public synchronized void failed(Node node, ApiException failure) {
        if (open()) {
            finish(node, state(node, Ending.FAILED).errorCode(failure.code()).error(failure.getMessage()), null);
        }
    }

    @Override
    public synchronized void skipped(Node node) {
        if (open()) {
            states.put(node.id(), state(node, "skipped"));
        }
    }

    @Override
    public synchronized void warned(String warning) {
        if (open() && warnings.size() < MAX_WARNINGS && warnings.add(warning)) {
            execution.setWarnings(warnings());
        }
    }

    synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    synchronized void checkpoint() {
        if (!unsaved.isEmpty()) {
            store.save(execution, unsaved);
            unsaved.clear();
        }
    }

    /** Followers hear of the end only once it is stored, so that what they read next agrees with it. Returns how it ended. */
    synchronized Ending end(Ending decided) {
        try {
            openSpans.values().forEach(span -> close(span, decided.status(), decided.error(), null));
            Ending ending = decided;
            ExecutionEvent last = ending.applyTo(execution);
            try {
                store.save(execution, unsavedAnd(last));
            } catch (RuntimeException refused) {
                LOG.error("The end of the run {} could not be stored", execution.getId(), refused);
                ending = ending.unstored();
                last = ending.applyTo(execution);
                store.saveLate(execution, unsavedAnd(last));
            }
            ending.applyTo(trace);
            followers.emitNext(last, Sinks.EmitFailureHandler.FAIL_FAST);
            return ending;
        } finally {
            followers.emitComplete(Sinks.EmitFailureHandler.FAIL_FAST);
        }
    }

    private List<ExecutionEvent> unsavedAnd(ExecutionEvent last) {
        return Stream.concat(unsaved.stream(), Stream.of(last)).toList();
    }

    /** A node that is slow to notice a cancellation may still report after the end. */
    private boolean open() {
        return execution.getStatus().equals(Ending.RUNNING);
    }

    private void finish(Node node, NodeState state, @Nullable JsonNode output) {
        TraceSpan span = requireNonNull(openSpans.remove(node.id()));
        close(span, state.getStatus(), state.getError(), output);
        states.put(node.id(), state.durationMs(span.getDurationMs()));
        publish(event(node, "node_complete").status(state.getStatus()));
    }

    private void close(TraceSpan span, @Nullable String status, @Nullable String error, @Nullable JsonNode output) {
        Duration taken = Duration.between(Instant.parse(requireNonNull(span.getStartedAt())), Instant.now());
        trace.add(span.status(status).error(error).output(output).durationMs(taken.toMillis()));
    }

    private void publish(ExecutionEvent event) {
        unsaved.add(event);
        followers.emitNext(event, Sinks.EmitFailureHandler.FAIL_FAST);
    }

    private ExecutionEvent event(Node node, String type) {
        return event(execution, type).nodeId(node.id()).nodeType(node.type()).label(node.label());
    }

    private static NodeState state(Node node, String status) {
        return new NodeState().status(status).type(node.type()).label(node.label());
    }
}
