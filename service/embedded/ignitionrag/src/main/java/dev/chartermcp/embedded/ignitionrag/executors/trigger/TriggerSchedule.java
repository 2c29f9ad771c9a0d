package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executions.Variables;
import dev.chartermcp.embedded.ignitionrag.triggers.Schedule;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerScheduleConfig;
import java.time.Instant;
import org.springframework.stereotype.Component;

@Component
final class TriggerSchedule extends NodeExecutor<TriggerScheduleConfig> {

    TriggerSchedule() {
        super(NodeType.TRIGGER_SCHEDULE, TriggerScheduleConfig.class);
    }

    @Override
    protected Outcome run(TriggerScheduleConfig config, NodeCall call) {
        return Outcome.of("input", call.context().inputWith(config.getDefaultInput()));
    }

    @Override
    protected void check(TriggerScheduleConfig config, Preflight preflight) {
        if (preflight.require("cron or config.timezone", () -> Schedule.of(config))) {
            preflight.expect(
                    () -> Schedule.of(config).requireATimeAfter(Instant.now()),
                    "Correct the day or month in config.cron. To pause a workflow, set its isActive to false.");
        }
        preflight.expect(
                () -> requireVariables(config, preflight), "Give it a value in config.defaultInput, or a default.");
    }

    /** A schedule has no caller who would hear that its run was refused. */
    private static void requireVariables(TriggerScheduleConfig config, Preflight preflight) {
        try {
            Variables.of(preflight.program().workflow(), requireNonNullElse(config.getDefaultInput(), Json.object()));
        } catch (ApiException refused) {
            throw NodeFailure.because(
                    "SCHEDULE_NEVER_FIRES", "Each of its runs would be refused. " + refused.getMessage());
        }
    }
}
