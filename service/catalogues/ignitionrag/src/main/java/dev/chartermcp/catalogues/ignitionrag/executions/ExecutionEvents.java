package dev.chartermcp.catalogues.ignitionrag.executions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A run's events from its start to its outcome, whenever the subscriber arrives. */
final class ExecutionEvents {
    static final Duration PING_INTERVAL = Duration.ofSeconds(10);

    private static final Set<String> OUTCOMES = Set.of("complete", "error");
    private static final Set<String> PROGRESS = Set.of("start", "node_start", "node_output", "node_complete", "token");

    private ExecutionEvents() {}

    /** Fails before the first event if the caller has no such run. */
    static Flux<ServerSentEvent<String>> follow(ExecutionsClient backend, String executionId) {
        Flux<ServerSentEvent<String>> pings = Flux.interval(PING_INTERVAL)
                .onBackpressureDrop()
                .map(tick -> frame(new ExecutionEvent().type("ping").executionId(executionId)));
        return backend.getExecution(executionId)
                .flatMapMany(found -> events(backend, executionId)
                        .mergeWith(pings)
                        .takeUntil(event -> OUTCOMES.contains(event.event())));
    }

    /** Polling takes over, without repeating anything, if the backend has no event route or its stream breaks off. */
    private static Flux<ServerSentEvent<String>> events(ExecutionsClient backend, String executionId) {
        Set<Milestone> sent = new HashSet<>();
        Flux<ExecutionEvent> streamed = backend.streamExecutionEvents(executionId)
                .filter(event ->
                        event.event() != null && (PROGRESS.contains(event.event()) || OUTCOMES.contains(event.event())))
                .map(event -> Json.MAPPER
                        .readValue(requireNonNullElse(event.data(), "{}"), ExecutionEvent.class)
                        .type(requireNonNull(event.event()))
                        .executionId(executionId))
                .doOnNext(event -> sent.add(new Milestone(event)))
                .onErrorComplete();
        Flux<ExecutionEvent> polled = Runs.poll(backend, executionId)
                .concatMapIterable(DerivedEvents::of, 1)
                .filter(event -> sent.add(new Milestone(event)))
                .onErrorResume(ToolException.class, failure -> Mono.just(lostTrack(executionId, failure)));
        // Ended here too, or a slow reader would let polling begin before the outcome is seen.
        return streamed.concatWith(polled)
                .takeUntil(event -> OUTCOMES.contains(event.getType()))
                .map(ExecutionEvents::frame);
    }

    private static ExecutionEvent lostTrack(String executionId, ToolException failure) {
        return new ExecutionEvent()
                .type("error")
                .executionId(executionId)
                .status("unknown")
                .error("The run can no longer be followed, though it may still be going. " + failure.getMessage());
    }

    private static ServerSentEvent<String> frame(ExecutionEvent event) {
        return ServerSentEvent.builder(JsonText.of(event))
                .event(event.getType())
                .build();
    }

    private record Milestone(String type, @Nullable String nodeId) {
        Milestone(ExecutionEvent event) {
            this(event.getType(), event.getNodeId());
        }
    }
}
