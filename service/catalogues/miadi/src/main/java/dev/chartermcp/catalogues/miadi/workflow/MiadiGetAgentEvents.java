package dev.chartermcp.catalogues.miadi.workflow;

import dev.chartermcp.api.miadi.client.WorkflowClient;
import dev.chartermcp.api.miadi.model.AgentEvents;
import dev.chartermcp.api.miadi.tools.MiadiGetAgentEventsInput;
import dev.chartermcp.api.miadi.tools.MiadiGetAgentEventsOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetAgentEventsTool;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.catalogues.miadi.spaces.SpacePolicy;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Fetching may consume events, so it is a write: a shared agent's are for those who write to the shared space. */
public final class MiadiGetAgentEvents implements MiadiGetAgentEventsTool {
    private final SpacePolicy policy;
    private final SubscriptionMapper mapper;

    MiadiGetAgentEvents(SpacePolicy policy, SubscriptionMapper mapper) {
        this.policy = policy;
        this.mapper = mapper;
    }

    @Override
    public Mono<MiadiGetAgentEventsOutput> call(MiadiGetAgentEventsInput input, ToolContext context) {
        return policy.run(context, spaces -> take(input.getAgentId(), spaces)).map(mapper::toGetAgentEvents);
    }

    private static Mono<AgentEvents> take(String agentId, Spaces spaces) {
        PrivateNames.refuseIn("agentId", agentId);
        WorkflowClient agents = spaces.context().backend(WorkflowClient.class);
        Mono<AgentEvents> shared = spaces.writesShared()
                ? Mono.defer(() -> agents.getAgentEvents(agentId)).onErrorComplete(SpaceErrors::isMissing)
                : Mono.empty();
        return spaces.inOwn(own ->
                        agents.getAgentEvents(own.stored(agentId)).map(reply -> own.shown(reply, AgentEvents.class)))
                // No route removes an agent, so one from before its user became a shared writer must not hide the new.
                .map(own -> own.getEvents() == null || own.getEvents().isEmpty()
                        ? shared.defaultIfEmpty(own)
                        : Mono.just(own))
                .defaultIfEmpty(shared)
                .flatMap(Function.identity())
                .switchIfEmpty(
                        Mono.error(
                                () -> new ToolException(
                                        "NOT_FOUND",
                                        "You have no agent with that id.",
                                        "Call miadi-register-agent first. A shared agent's events are for the users in MIADI_SHARED_WRITERS.")));
    }
}
