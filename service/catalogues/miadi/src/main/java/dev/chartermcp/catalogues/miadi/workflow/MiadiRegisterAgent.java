package dev.chartermcp.catalogues.miadi.workflow;

import dev.chartermcp.api.miadi.client.WorkflowClient;
import dev.chartermcp.api.miadi.model.AgentRegistration;
import dev.chartermcp.api.miadi.model.RegisterAgentRequest;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentInput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentOutput;
import dev.chartermcp.api.miadi.tools.MiadiRegisterAgentTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiRegisterAgent implements MiadiRegisterAgentTool {
    private final SpacePolicy policy;
    private final SubscriptionMapper mapper;

    MiadiRegisterAgent(SpacePolicy policy, SubscriptionMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiRegisterAgentOutput> call(MiadiRegisterAgentInput input, ToolContext context) {
        return policy.run(context, spaces -> register(mapper.toRequest(input), spaces))
                .map(mapper::toRegisterAgent);
    }

    private static Mono<AgentRegistration> register(RegisterAgentRequest request, Spaces spaces) {
        PrivateNames.refuseIn("agentId", request.getAgentId());
        WorkflowClient agents = spaces.context().backend(WorkflowClient.class);
        return spaces.write(
                request.getAgentId(), stored -> agents.registerAgent(request.agentId(stored)), AgentRegistration.class);
    }
}
