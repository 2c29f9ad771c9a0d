package dev.chartermcp.catalogues.ignitionrag.skills;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.catalogues.ignitionrag.revisions.Revisions;
import dev.chartermcp.catalogues.ignitionrag.revisions.SkillReads;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Changes an agent's list of skills by one entry. Each method gives the list as it then stands. */
@Component
final class SkillBindings {
    private final Revisions revisions;

    SkillBindings(Revisions revisions) {
        this.revisions = revisions;
    }

    static List<String> of(Agent agent) {
        return requireNonNullElse(agent.getSkillIds(), List.of());
    }

    Mono<List<String>> bind(ToolContext context, String agentId, String skillId) {
        return revisions.ofAgent(context, agentId, boundOrExisting(context, skillId), (stored, ifMatch) -> {
            List<String> bound = of(stored);
            if (bound.contains(skillId)) {
                return Mono.just(bound);
            }
            List<String> more =
                    Stream.concat(bound.stream(), Stream.of(skillId)).toList();
            return save(context, agentId, ifMatch, more);
        });
    }

    Mono<List<String>> unbind(ToolContext context, String agentId, String skillId) {
        return revisions.ofAgent(context, agentId, boundOrExisting(context, skillId), (stored, ifMatch) -> {
            List<String> bound = of(stored);
            if (!bound.contains(skillId)) {
                return Mono.just(bound);
            }
            return save(
                    context,
                    agentId,
                    ifMatch,
                    bound.stream().filter(id -> !id.equals(skillId)).toList());
        });
    }

    /** A bound id will do even if its skill is gone. One that is neither bound nor a skill is a mistake. */
    private static Function<Agent, Mono<?>> boundOrExisting(ToolContext context, String skillId) {
        return agent -> of(agent).contains(skillId) ? Mono.empty() : SkillReads.of(context, skillId);
    }

    private static Mono<List<String>> save(
            ToolContext context, String agentId, @Nullable String ifMatch, List<String> skillIds) {
        return context.backend(AgentsClient.class)
                .updateAgent(agentId, ifMatch, new UpdateAgentRequest().skillIds(skillIds))
                .map(reply -> of(Versioned.body(reply)));
    }
}
