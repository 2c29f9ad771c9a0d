package dev.chartermcp.embedded.ignitionrag.chat;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.agents.AgentSources;
import dev.chartermcp.embedded.ignitionrag.agenttools.Toolbox;
import dev.chartermcp.embedded.ignitionrag.agenttools.Toolboxes;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.embedded.ignitionrag.skills.SkillStore;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.llm.Llm;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Gives an agent its model, skills, tools and collections. */
@Component
final class Responders {
    static final Comparator<Passage> BEST_FIRST =
            Comparator.comparingDouble(Responders::score).reversed();

    private static final int MAX_DELEGATIONS = 3;

    private final Models models;
    private final SkillStore skills;
    private final Toolboxes toolboxes;
    private final CollectionStore collections;
    private final Retrieval retrieval;

    Responders(
            Models models, SkillStore skills, Toolboxes toolboxes, CollectionStore collections, Retrieval retrieval) {
        this.models = models;
        this.skills = skills;
        this.toolboxes = toolboxes;
        this.collections = collections;
        this.retrieval = retrieval;
    }

    /** {@code askers} are the ids of the agents that are waiting for this one. */
    Responder open(Inquiry inquiry, Agent agent, List<String> askers) {
        Tenant tenant = inquiry.tenant();
        Llm llm = models.choose(agent.getLlmConfigId(), agent.getFallbackLlmConfigId(), agent.getModel());
        List<Skill> inForce = skills.published(tenant, Lists.orEmpty(agent.getSkillIds()));
        String citationFormat = AgentSources.collectionIds(agent).stream()
                .flatMap(id -> collections.settings(tenant, id).citationFormat().stream())
                .findFirst()
                .orElse(null);
        List<String> waiting =
                Stream.concat(askers.stream(), Stream.of(agent.getId())).toList();
        Toolbox tools = toolboxes.open(
                tenant, agent, inForce, (subAgent, query) -> delegate(inquiry, subAgent, query, waiting));
        return new Responder(
                inquiry,
                llm,
                new Briefing(agent, inForce, citationFormat),
                tools,
                query -> passages(inquiry, agent, query));
    }

    private String delegate(Inquiry inquiry, Agent subAgent, String query, List<String> waiting) {
        if (waiting.contains(subAgent.getId()) || waiting.size() > MAX_DELEGATIONS) {
            throw new ApiException(
                    400,
                    "DELEGATION_REFUSED",
                    "That agent is waiting for this answer, or the question has been passed on too often. Answer it yourself.");
        }
        try (Responder responder = open(inquiry, subAgent, waiting)) {
            return responder.answer(query, List.of(), token -> {});
        }
    }

    private List<Passage> passages(Inquiry inquiry, Agent agent, String query) {
        List<String> collectionIds = AgentSources.collectionIds(agent);
        if (collectionIds.isEmpty()) {
            return List.of();
        }
        int topK = requireNonNull(agent.getTopK());
        double lowest = requireNonNull(agent.getScoreThreshold()) / 100;
        return inquiry.retrieve(
                query,
                () -> collectionIds.stream()
                        .flatMap(id ->
                                retrieval
                                        .search(
                                                inquiry.tenant(),
                                                id,
                                                Search.of(query).topK(topK))
                                        .passages()
                                        .stream())
                        .filter(passage -> score(passage) >= lowest)
                        .sorted(BEST_FIRST)
                        .limit(topK)
                        .toList());
    }

    private static double score(Passage passage) {
        return requireNonNullElse(passage.getScore(), 0.0);
    }
}
