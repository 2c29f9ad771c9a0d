package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerManualConfig;
import org.springframework.stereotype.Component;

@Component
final class TriggerManual extends NodeExecutor<TriggerManualConfig> {

    TriggerManual() {
        super(NodeType.TRIGGER_MANUAL, TriggerManualConfig.class);
    }

    @Override
    protected Outcome run(TriggerManualConfig config, NodeCall call) {
        return Outcome.of("input", call.context().inputWith(config.getDefaultInput()));
    }
}
