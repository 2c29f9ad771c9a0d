package dev.chartermcp.catalogues.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.api.ignitionrag.tools.AttachMcpServerToAgentInput;
import dev.chartermcp.api.ignitionrag.tools.AttachMcpServerToAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.AttachMcpServerToAgentTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.Revisions;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import reactor.core.publisher.Mono;

public final class AttachMcpServerToAgent implements AttachMcpServerToAgentTool {
    private final Revisions revisions;
    private final AgentMapper mapper;

    AttachMcpServerToAgent(Revisions revisions, AgentMapper mapper) {
        this.revisions = revisions;
        this.mapper = mapper;
    }

    @Override
    public Mono<AttachMcpServerToAgentOutput> call(AttachMcpServerToAgentInput input, ToolContext context) {
        return revisions
                .ofAgent(context, input.getAgentId(), (stored, ifMatch) -> {
                    List<McpServer> servers = McpServers.attach(McpServers.of(stored), mapper.toServer(input));
                    return context.backend(AgentsClient.class)
                            .updateAgent(input.getAgentId(), ifMatch, new UpdateAgentRequest().mcpServers(servers));
                })
                .map(Versioned::body)
                .map(agent -> new AttachMcpServerToAgentOutput()
                        .agentId(agent.getId())
                        .mcpServers(mapper.toAttached(McpServers.of(agent))));
    }
}
