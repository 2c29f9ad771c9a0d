package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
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
    }
}
