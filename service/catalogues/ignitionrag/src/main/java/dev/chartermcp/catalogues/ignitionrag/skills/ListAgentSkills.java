package dev.chartermcp.catalogues.ignitionrag.skills;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.client.SkillsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.tools.ListAgentSkillsInput;
import dev.chartermcp.api.ignitionrag.tools.ListAgentSkillsOutput;
import dev.chartermcp.api.ignitionrag.tools.ListAgentSkillsTool;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import reactor.core.publisher.Mono;

public final class ListAgentSkills implements ListAgentSkillsTool {
    private final SkillMapper mapper;

    ListAgentSkills(SkillMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ListAgentSkillsOutput> call(ListAgentSkillsInput input, ToolContext context) {
        return context.backend(AgentsClient.class)
                .getAgent(input.getAgentId())
                .map(Versioned::body)
                .zipWhen(agent -> context.backend(SkillsClient.class).listSkills(), this::boundSkills);
    }

    private ListAgentSkillsOutput boundSkills(Agent agent, List<Skill> visible) {
        Map<String, Skill> byId = new HashMap<>();
        visible.forEach(skill -> byId.put(skill.getId(), skill));
        List<String> bound = SkillBindings.of(agent);
        return mapper.toOutput(
                agent.getId(),
                bound.stream().map(byId::get).filter(Objects::nonNull).toList(),
                bound.stream().filter(id -> !byId.containsKey(id)).toList());
    }
}
