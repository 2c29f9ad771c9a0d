package dev.chartermcp.catalogues.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.api.ignitionrag.tools.UpdateAgentInput;
import dev.chartermcp.api.ignitionrag.tools.UpdateAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.UpdateAgentTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.Revisions;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import reactor.core.publisher.Mono;

public final class UpdateAgent implements UpdateAgentTool {
    private final Revisions revisions;
    private final AgentMapper mapper;

    UpdateAgent(Revisions revisions, AgentMapper mapper) {
        this.revisions = revisions;
        this.mapper = mapper;
    }

    @Override
    public Mono<UpdateAgentOutput> call(UpdateAgentInput input, ToolContext context) {
        return revisions
                .ofAgent(
                        context,
                        input.getAgentId(),
                        (stored, ifMatch) -> context.backend(AgentsClient.class)
                                .updateAgent(input.getAgentId(), ifMatch, request(input, stored)))
                .map(reply -> mapper.toOutput(Versioned.body(reply)));
    }

    private UpdateAgentRequest request(UpdateAgentInput input, Agent stored) {
        UpdateAgentRequest request = mapper.toRequest(input);
        List<McpServer> given = request.getMcpServers();
        return given == null ? request : request.mcpServers(McpServers.replace(McpServers.of(stored), given));
    }
}
