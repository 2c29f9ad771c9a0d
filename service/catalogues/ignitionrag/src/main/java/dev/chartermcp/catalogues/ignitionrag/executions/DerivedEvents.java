package dev.chartermcp.catalogues.ignitionrag.executions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.api.ignitionrag.model.NodeState;
import dev.chartermcp.spi.WorkStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The events that must have happened for a run to be in the state it is in. Tokens leave no trace in that state. */
final class DerivedEvents {
    private DerivedEvents() {}

    static List<ExecutionEvent> of(Execution run) {
        List<ExecutionEvent> events = new ArrayList<>();
        events.add(event("start", run).timestamp(run.getStartedAt()));
        Runs.nodeStates(run).forEach((nodeId, state) -> events.addAll(ofNode(run, nodeId, state)));
        switch (WorkStatus.of(run.getStatus())) {
            case COMPLETED -> events.add(outcome("complete", run).output(run.getOutput()));
            case FAILED, CANCELLED ->
                events.add(outcome("error", run)
                        .nodeId(Runs.failedNodeId(run).orElse(null))
                        .error(requireNonNullElse(run.getError(), "The run's status is " + run.getStatus() + ".")));
            case GOING -> {
                // It has no outcome yet.
            }
        }
        return events;
    }

    private static List<ExecutionEvent> ofNode(Execution run, String nodeId, NodeState state) {
        Function<String, ExecutionEvent> about = type ->
                event(type, run).nodeId(nodeId).nodeType(state.getType()).label(state.getLabel());
        String status = requireNonNullElse(state.getStatus(), "pending");
        if (status.equals("pending") || status.equals("skipped")) {
            return List.of();
        }
        List<ExecutionEvent> events = new ArrayList<>(List.of(about.apply("node_start")));
        WorkStatus reached = WorkStatus.of(status);
        if (reached == WorkStatus.COMPLETED && state.hasOutput()) {
            events.add(about.apply("node_output").output(state.getOutput()));
        }
        if (reached == WorkStatus.COMPLETED || reached == WorkStatus.FAILED) {
            events.add(about.apply("node_complete").status(status).error(state.getError()));
        }
        return events;
    }

    private static ExecutionEvent outcome(String type, Execution run) {
        return event(type, run).status(run.getStatus()).timestamp(run.getCompletedAt());
    }

    private static ExecutionEvent event(String type, Execution run) {
        return new ExecutionEvent().type(type).executionId(run.getId());
    }
}
