package dev.chartermcp.embedded.ignitionrag.triggers;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Daemons;
import dev.chartermcp.embedded.ignitionrag.engine.Engine;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.executions.Executions;
import dev.chartermcp.embedded.ignitionrag.executions.LiveRun;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerScheduleConfig;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Fires schedule triggers. Times that passed while the backend was down are not made up, and a trigger whose last run
 * is still going lets its time pass.
 */
@Component
final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final long TICK_MILLIS = 500;

    private record Trigger(Program program, Node node, Schedule schedule) {}

    private record Version(String workflowId, long number) {}

    private final WorkflowStore workflows;
    private final Engine engine;
    private final Executions executions;
    private final Clock clock;
    private final Map<Version, List<Trigger>> triggers = new HashMap<>();
    private final Map<List<String>, LiveRun> running = new HashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("schedules-"));
    private final Future<?> ticking;
    private Instant lastTick;

    Scheduler(WorkflowStore workflows, Engine engine, Executions executions, Clock clock) {
        this.workflows = workflows;
        this.engine = engine;
        this.executions = executions;
        this.clock = clock;
        lastTick = clock.instant();
        ticking = timer.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns once no tick is under way, so that no run starts afterwards. */
    @Override
    public synchronized void close() {
        ticking.cancel(false);
        timer.shutdown();
    }

    private synchronized void tick() {
        Instant since = lastTick;
        Instant now = clock.instant();
        if (timer.isShutdown() || !now.isAfter(since)) {
            return;
        }
        lastTick = now;
        try {
            refresh();
            running.values().removeIf(LiveRun::ended);
            triggers.values().stream()
                    .flatMap(List::stream)
                    .filter(trigger -> trigger.schedule().dueBetween(since, now))
                    .forEach(this::fire);
        } catch (RuntimeException failure) {
            LOG.error("Schedules could not be checked", failure);
        }
    }

    private void refresh() {
        Set<Version> current = new HashSet<>();
        workflows.scheduledVersions().forEach((id, number) -> current.add(new Version(id, number)));
        triggers.keySet().retainAll(current);
        current.forEach(version -> triggers.computeIfAbsent(version, this::read));
    }

    /** A workflow that is still being built is no fault, and simply has no triggers yet. */
    private List<Trigger> read(Version version) {
        Program program = workflows.findForTrigger(version.workflowId()).orElse(null);
        if (program == null || !engine.validate(program.owner(), program).valid()) {
            return List.of();
        }
        return program.nodesOf(NodeType.TRIGGER_SCHEDULE).stream()
                .flatMap(node -> engine.config(program, node, TriggerScheduleConfig.class).stream()
                        .map(config -> new Trigger(program, node, Schedule.of(config))))
                .toList();
    }

    private void fire(Trigger trigger) {
        Program program = trigger.program();
        String workflowId = program.workflowId();
        try {
            running.computeIfAbsent(
                    List.of(workflowId, trigger.node().id()),
                    unused -> executions.start(
                            program.owner(), program, List.of(trigger.node()), "schedule", Json.object()));
        } catch (ApiException refused) {
            LOG.warn("A scheduled run of the workflow {} was refused: {}", workflowId, refused.code());
        }
    }
}
