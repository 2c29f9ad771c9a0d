package dev.chartermcp.embedded.ignitionrag.executors.tool;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.expressions.Script;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.ToolCodeExecConfig;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
final class ToolCodeExec extends NodeExecutor<ToolCodeExecConfig> {

    ToolCodeExec() {
        super(NodeType.TOOL_CODE_EXEC, ToolCodeExecConfig.class);
    }

    @Override
    protected Outcome run(ToolCodeExecConfig config, NodeCall call) {
        return Outcome.of("run", Script.run(config.getCode(), call.scope(), Duration.ofMillis(config.getTimeoutMs())));
    }
}
