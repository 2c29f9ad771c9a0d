package dev.chartermcp.embedded.ignitionrag.executors.logic;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Condition;
import dev.chartermcp.nodes.types.LogicSwitchConfig;
import dev.chartermcp.nodes.types.LogicSwitchConfigCasesItem;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LogicSwitch extends NodeExecutor<LogicSwitchConfig> {

    LogicSwitch() {
        super(NodeType.LOGIC_SWITCH, LogicSwitchConfig.class);
    }

    @Override
    protected Outcome run(LogicSwitchConfig config, NodeCall call) {
        String port = config.getCases().stream()
                .filter(option -> new Condition(option.getExpression()).holds(call.scope()))
                .map(LogicSwitchConfigCasesItem::getName)
                .findFirst()
                .orElse("default");
        return Outcome.of(port, call.value("value"));
    }

    @Override
    protected void check(LogicSwitchConfig config, Preflight preflight) {
        config.getCases().forEach(option -> preflight.require("cases", () -> new Condition(option.getExpression())));
    }
}
