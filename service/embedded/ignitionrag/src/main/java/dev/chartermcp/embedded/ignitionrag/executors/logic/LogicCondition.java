package dev.chartermcp.embedded.ignitionrag.executors.logic;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Condition;
import dev.chartermcp.nodes.types.LogicConditionConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LogicCondition extends NodeExecutor<LogicConditionConfig> {

    LogicCondition() {
        super(NodeType.LOGIC_CONDITION, LogicConditionConfig.class);
    }

    @Override
    protected Outcome run(LogicConditionConfig config, NodeCall call) {
        boolean holds = new Condition(config.getExpression()).holds(call.scope());
        return Outcome.of(String.valueOf(holds), call.value("value"));
    }

    @Override
    protected void check(LogicConditionConfig config, Preflight preflight) {
        preflight.require("expression", () -> new Condition(config.getExpression()));
    }
}
