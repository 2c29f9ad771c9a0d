package dev.chartermcp.server.ignitionrag.skills;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.client.SkillsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.server.ignitionrag.revisions.Revisions;
import dev.chartermcp.server.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import java.util.List;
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
        return revisions.ofAgent(context, agentId, (stored, ifMatch) -> {
            List<String> bound = of(stored);
            if (bound.contains(skillId)) {
                return Mono.just(bound);
            }
            List<String> more =
                    Stream.concat(bound.stream(), Stream.of(skillId)).toList();
            return requireSkill(context, skillId).flatMap(found -> save(context, agentId, ifMatch, more));
        });
    }

    /** A bound id is removed even if its skill is gone. One that is neither bound nor a skill is a mistake. */
    Mono<List<String>> unbind(ToolContext context, String agentId, String skillId) {
        return revisions.ofAgent(context, agentId, (stored, ifMatch) -> {
            List<String> bound = of(stored);
            if (!bound.contains(skillId)) {
                return requireSkill(context, skillId).thenReturn(bound);
            }
            return save(
                    context,
                    agentId,
                    ifMatch,
                    bound.stream().filter(id -> !id.equals(skillId)).toList());
        });
    }

    private static Mono<Skill> requireSkill(ToolContext context, String skillId) {
        return context.backend(SkillsClient.class).getSkill(skillId).map(Versioned::body);
    }

    private static Mono<List<String>> save(
            ToolContext context, String agentId, @Nullable String ifMatch, List<String> skillIds) {
        return context.backend(AgentsClient.class)
                .updateAgent(agentId, ifMatch, new UpdateAgentRequest().skillIds(skillIds))
                .map(reply -> of(Versioned.body(reply)));
    }
}
