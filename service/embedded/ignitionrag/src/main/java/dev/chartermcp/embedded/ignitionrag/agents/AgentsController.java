package dev.chartermcp.embedded.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.CreateAgentRequest;
import dev.chartermcp.api.ignitionrag.model.Deletion;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.api.ignitionrag.server.AgentsApi;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class AgentsController implements AgentsApi {
    private final AgentStore agents;

    AgentsController(AgentStore agents) {
        this.agents = agents;
    }

    @Override
    public Mono<List<Agent>> listAgents(ServerWebExchange exchange) {
        return Tenants.call(agents::list);
    }

    @Override
    public Mono<Agent> createAgent(CreateAgentRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> agents.create(tenant, request));
    }

    @Override
    public Mono<Deletion> deleteAgent(String agentId, ServerWebExchange exchange) {
        return Tenants.run(tenant -> agents.delete(tenant, agentId)).thenReturn(new Deletion().success(true));
    }

    @Override
    public Mono<ResponseEntity<Agent>> getAgent(String agentId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> agents.require(tenant, agentId).withEtag());
    }

    @Override
    public Mono<ResponseEntity<Agent>> updateAgent(
            String agentId, @Nullable String ifMatch, UpdateAgentRequest request, ServerWebExchange exchange) {
        return Tenants.call(
                tenant -> agents.update(tenant, agentId, ifMatch, request).withEtag());
    }
}
