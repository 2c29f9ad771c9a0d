package dev.chartermcp.catalogues.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.tools.ListAgentMcpServersInput;
import dev.chartermcp.api.ignitionrag.tools.ListAgentMcpServersOutput;
import dev.chartermcp.api.ignitionrag.tools.ListAgentMcpServersTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class ListAgentMcpServers implements ListAgentMcpServersTool {
    private final AgentMapper mapper;

    ListAgentMcpServers(AgentMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ListAgentMcpServersOutput> call(ListAgentMcpServersInput input, ToolContext context) {
        return context.backend(AgentsClient.class)
                .getAgent(input.getAgentId())
                .map(Versioned::body)
                .map(agent -> new ListAgentMcpServersOutput()
                        .agentId(agent.getId())
                        .mcpServers(mapper.toAttached(McpServers.of(agent))));
    }
}
