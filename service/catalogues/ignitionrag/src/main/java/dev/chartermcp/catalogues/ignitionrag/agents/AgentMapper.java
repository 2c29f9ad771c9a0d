package dev.chartermcp.catalogues.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.api.ignitionrag.tools.AttachMcpServerToAgentInput;
import dev.chartermcp.api.ignitionrag.tools.AttachedMcpServer;
import dev.chartermcp.api.ignitionrag.tools.UpdateAgentInput;
import dev.chartermcp.api.ignitionrag.tools.UpdateAgentOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import java.util.List;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
interface AgentMapper {
    UpdateAgentRequest toRequest(UpdateAgentInput input);

    UpdateAgentOutput toOutput(Agent agent);

    McpServer toServer(AttachMcpServerToAgentInput input);

    @Mapping(target = "authenticated", expression = "java(McpServers.isAuthenticated(server))")
    AttachedMcpServer toAttached(McpServer server);

    List<AttachedMcpServer> toAttached(List<McpServer> servers);
}
