package dev.chartermcp.catalogues.ignitionrag.executions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.NodeState;
import dev.chartermcp.spi.WorkStatus;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What an execution's fields mean. */
public final class Runs {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private Runs() {}

    /** Each reading of a run until it has ended: often at first, since most runs are short. */
    public static Flux<Execution> poll(ExecutionsClient backend, String executionId) {
        return Mono.defer(() -> backend.getExecution(executionId))
                .repeatWhen(readings -> readings.index().concatMap(reading -> Mono.delay(pause(reading.getT1()))))
                .takeUntil(run -> WorkStatus.of(run.getStatus()).hasEnded());
    }

    public static Map<String, NodeState> nodeStates(Execution run) {
        return requireNonNullElse(run.getNodeStates(), Map.of());
    }

    /** The node that made the run fail. A backend need not name it, and then its state tells. */
    public static Optional<String> failedNodeId(Execution run) {
        return Optional.ofNullable(run.getFailedNodeId())
                .or(() -> nodeStates(run).entrySet().stream()
                        .filter(node -> run.getStatus().equals("failed")
                                && "failed".equals(node.getValue().getStatus()))
                        .map(Map.Entry::getKey)
                        .findFirst());
    }

    private static Duration pause(long readingsSoFar) {
        return Collections.min(List.of(FIRST_PAUSE.multipliedBy(readingsSoFar + 1), LONGEST_PAUSE));
    }
}
