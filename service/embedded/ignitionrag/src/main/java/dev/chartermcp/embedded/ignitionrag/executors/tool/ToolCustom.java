package dev.chartermcp.embedded.ignitionrag.executors.tool;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executions.WorkflowTools;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.ToolCustomConfig;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

@Component
final class ToolCustom extends NodeExecutor<ToolCustomConfig> {
    private final WorkflowTools tools;

    ToolCustom(WorkflowTools tools) {
        super(NodeType.TOOL_CUSTOM, ToolCustomConfig.class);
        this.tools = tools;
    }

    @Override
    protected Outcome run(ToolCustomConfig config, NodeCall call) {
        if (!(call.value("arguments") instanceof ObjectNode arguments)) {
            throw NodeFailure.because("INVALID_NODE_INPUT", "The input arguments needs an object.");
        }
        return Outcome.of("output", tools.call(call.tenant(), config.getWorkflowId(), arguments, call::warn));
    }

    @Override
    protected void check(ToolCustomConfig config, Preflight preflight) {
        preflight.expect(
                () -> tools.require(preflight.tenant(), config.getWorkflowId()),
                "Set workflowId to a workflow that has a trigger.tool node.");
    }
}
