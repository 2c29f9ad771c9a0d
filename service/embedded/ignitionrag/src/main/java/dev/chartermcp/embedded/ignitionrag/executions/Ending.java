package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How a run ended. */
record Ending(
        String status,
        @Nullable JsonNode output,
        @Nullable String code,
        @Nullable String error,
        @Nullable String nodeId) {
    static final String RUNNING = "running";
    static final String COMPLETED = "completed";
    static final String FAILED = "failed";
    static final String CANCELLED = "cancelled";

    static final Ending CANCELLATION = new Ending(CANCELLED, null, "CANCELLED", "The run was cancelled.", null);
    static final Ending INTERRUPTION =
            failure("INTERRUPTED", "The backend stopped during the run. Execute the workflow again.");

    static Ending success(JsonNode output) {
        return new Ending(COMPLETED, output, null, null, null);
    }

    static Ending failure(String code, String error) {
        return new Ending(FAILED, null, code, error, null);
    }

    static Ending failure(NodeFailure failure) {
        return new Ending(FAILED, null, failure.code(), failure.getMessage(), failure.nodeId());
    }

    /** What this becomes if it cannot be stored. A run whose output is lost has not succeeded. */
    Ending unstored() {
        return status.equals(COMPLETED)
                ? failure(
                        "STORAGE_FAILED",
                        "Every node ran, but the output could not be stored. Check that the disk of DATA_DIR has room.")
                : this;
    }

    /** Ends {@code execution}, with the nodes that were still running, and returns its last event. */
    ExecutionEvent applyTo(Execution execution) {
        execution
                .status(status)
                .output(output)
                .errorCode(code)
                .error(error)
                .failedNodeId(nodeId)
                .completedAt(Timestamps.now());
        requireNonNull(execution.getNodeStates()).forEach((id, state) -> {
            if (RUNNING.equals(state.getStatus())) {
                state.status(status).errorCode(code).error(error);
                execution.failedNodeId(status.equals(FAILED) ? id : null);
            }
        });
        return Journal.event(execution, status.equals(COMPLETED) ? "complete" : "error")
                .status(status)
                .output(output)
                .error(error)
                .nodeId(execution.getFailedNodeId());
    }

    void applyTo(Recording trace) {
        switch (status) {
            case COMPLETED -> trace.complete(output);
            case CANCELLED -> trace.cancel();
            default -> trace.fail(requireNonNull(error));
        }
    }
}
