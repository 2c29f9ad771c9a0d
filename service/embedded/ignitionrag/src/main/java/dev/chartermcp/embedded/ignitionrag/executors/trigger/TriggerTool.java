package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.UserSchema;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerToolConfig;
import org.springframework.stereotype.Component;

@Component
final class TriggerTool extends NodeExecutor<TriggerToolConfig> {

    TriggerTool() {
        super(NodeType.TRIGGER_TOOL, TriggerToolConfig.class);
    }

    @Override
    protected Outcome run(TriggerToolConfig config, NodeCall call) {
        return Outcome.of("input", call.context().inputWith(null));
    }

    @Override
    protected void check(TriggerToolConfig config, Preflight preflight) {
        preflight.require("parameters", () -> new UserSchema(config.getParameters()));
    }
}
