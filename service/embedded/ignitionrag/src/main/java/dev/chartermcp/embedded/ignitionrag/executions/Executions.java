package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Daemons;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.engine.Engine;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.engine.RunContext;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.traces.Traces;
import dev.chartermcp.embedded.ignitionrag.workflows.Validations;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.validation.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Starts runs and keeps hold of those in progress. A run is stored before its start is acknowledged. */
@Component
public final class Executions implements AutoCloseable {

    private static final int MAX_NESTING = 4;

    /** How many runs wait on the one that this thread walks. It follows calls through agents and their tools. */
    private static final ThreadLocal<Integer> NESTING = ThreadLocal.withInitial(() -> 0);

    private final Engine engine;
    private final ExecutionStore store;
    private final Traces traces;
    private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
    private final RunSlots slots = new RunSlots();
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("run-"));

    Executions(Engine engine, ExecutionStore store, Traces traces) {
        this.engine = engine;
        this.store = store;
        this.traces = traces;
    }

    /** Starts a run at the trigger nodes in {@code entries}, or throws an {@link ApiException} that says why it cannot. */
    public LiveRun start(Tenant tenant, Program program, List<Node> entries, String triggeredBy, ObjectNode input) {
        int nesting = NESTING.get() + 1;
        refuseTooDeep(nesting);
        refuseInvalid(tenant, program, entries);
        String id = Ids.next("exe");
        RunContext context = new RunContext(
                id, tenant, program, input, Variables.of(program.workflow(), withDefaults(entries, input)));
        slots.take(tenant);
        Journal journal;
        try {
            journal = open(tenant, id, program.workflow(), triggeredBy, input);
        } catch (RuntimeException notStored) {
            slots.release(tenant);
            throw notStored;
        }
        LiveRun run = new LiveRun(id, journal);
        live.put(id, run);
        run.begin(
                threads,
                () -> {
                    NESTING.set(nesting);
                    return engine.run(context, entries, journal);
                },
                () -> {
                    live.remove(id);
                    slots.release(tenant);
                });
        return run;
    }

    /** Replays the run's events, and follows it if it is still going. */
    Flux<ExecutionEvent> events(Tenant tenant, String id) {
        // A run leaves the map only once all its events are stored, so looking there first misses none.
        return running(tenant, id).map(LiveRun::events).orElseGet(() -> Flux.fromIterable(store.events(tenant, id)));
    }

    boolean cancel(Tenant tenant, String id) {
        return running(tenant, id).map(run -> run.stop(Ending.CANCELLATION)).orElse(false);
    }

    @Override
    public void close() {
        live.values().forEach(run -> run.stop(Ending.INTERRUPTION));
        threads.shutdown();
    }

    private Optional<LiveRun> running(Tenant tenant, String id) {
        return Optional.ofNullable(live.get(store.head(tenant, id).getId()));
    }

    private Journal open(Tenant tenant, String id, Workflow workflow, String triggeredBy, ObjectNode input) {
        String now = Timestamps.now();
        Execution execution = new Execution()
                .id(id)
                .workflowId(workflow.getId())
                .status(Ending.RUNNING)
                .nodeStates(Map.of())
                .triggeredBy(triggeredBy)
                .createdAt(now)
                .startedAt(now);
        Trace head = new Trace()
                .kind("workflow")
                .name(workflow.getName())
                .workflowId(workflow.getId())
                .executionId(id)
                .input(input);
        return new Journal(execution, store, store.create(tenant, execution, input, () -> traces.start(tenant, head)));
    }

    /** Variables are set before any node runs, so they would not see what the trigger fills in. */
    private ObjectNode withDefaults(List<Node> entries, ObjectNode input) {
        ObjectNode filled = Json.object().setAll(input);
        entries.stream()
                .flatMap(node ->
                        engine.registry().find(node.type()).map(type -> type.effectiveConfig(node, null)).stream())
                .forEach(config -> config.path("defaultInput").forEachEntry(filled::putIfAbsent));
        return filled;
    }

    private static void refuseTooDeep(int nesting) {
        if (nesting > MAX_NESTING) {
            throw new ApiException(
                    400,
                    "CALLS_TOO_DEEP",
                    "Workflows call one another more than %d deep. Does one call itself?".formatted(MAX_NESTING));
        }
    }

    private void refuseInvalid(Tenant tenant, Program program, List<Node> entries) {
        Verdict verdict = engine.validate(tenant, program);
        if (verdict.valid() && !entries.isEmpty()) {
            return;
        }
        String reasons = verdict.valid()
                ? "It has no trigger that this backend knows."
                : verdict.errors().stream()
                        .limit(3)
                        .map(problem -> problem.message() + " " + problem.fix())
                        .collect(joining(" "));
        JsonNode details = Json.MAPPER.valueToTree(Validations.of(verdict));
        throw new ApiException(400, "WORKFLOW_INVALID", "The workflow cannot run. " + reasons).with("details", details);
    }
}
