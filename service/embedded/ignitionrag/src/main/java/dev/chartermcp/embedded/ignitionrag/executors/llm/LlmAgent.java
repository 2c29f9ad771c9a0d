package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.chat.Depth;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.nodes.types.LlmAgentConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LlmAgent extends NodeExecutor<LlmAgentConfig> {
    private final NodeAgents agents;

    LlmAgent(NodeAgents agents) {
        super(NodeType.LLM_AGENT, LlmAgentConfig.class);
        this.agents = agents;
    }

    @Override
    protected Outcome run(LlmAgentConfig config, NodeCall call) {
        return agents.ask(call, config.getAgentId(), Depth.QUICK);
    }

    @Override
    protected void check(LlmAgentConfig config, Preflight preflight) {
        agents.check(preflight, config.getAgentId());
    }
}
