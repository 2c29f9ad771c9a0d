package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.chat.Depth;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.nodes.types.AgentDeepConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class AgentDeep extends NodeExecutor<AgentDeepConfig> {
    private final NodeAgents agents;

    AgentDeep(NodeAgents agents) {
        super(NodeType.AGENT_DEEP, AgentDeepConfig.class);
        this.agents = agents;
    }

    @Override
    protected Outcome run(AgentDeepConfig config, NodeCall call) {
        return agents.ask(call, config.getAgentId(), Depth.DEEP);
    }

    @Override
    protected void check(AgentDeepConfig config, Preflight preflight) {
        agents.check(preflight, config.getAgentId());
    }
}
