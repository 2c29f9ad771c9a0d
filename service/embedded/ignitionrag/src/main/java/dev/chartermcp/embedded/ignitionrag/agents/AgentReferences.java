package dev.chartermcp.embedded.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.collections.CollectionStore;
import dev.chartermcp.embedded.ignitionrag.connectors.Connectors;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.skills.BuiltinChoice;
import dev.chartermcp.embedded.ignitionrag.skills.SkillStore;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks what a change to an agent points to. Another tenant's id is refused exactly as an unknown one is. */
@Component
final class AgentReferences {
    private final CollectionStore collections;
    private final Connectors connectors;
    private final SkillStore skills;
    private final WorkflowStore workflows;
    private final Models models;

    AgentReferences(
            CollectionStore collections,
            Connectors connectors,
            SkillStore skills,
            WorkflowStore workflows,
            Models models) {
        this.collections = collections;
        this.connectors = connectors;
        this.skills = skills;
        this.workflows = workflows;
        this.models = models;
    }

    void check(Tenant tenant, Agent before, Agent after) {
        added(before, after, AgentSources::collectionIds).forEach(id -> collections.require(tenant, id));
        added(before, after, AgentSources::connectorIds).forEach(id -> connectors.require(tenant, id));
        added(before, after, Agent::getSkillIds).forEach(id -> skills.require(tenant, id));
        added(before, after, Agent::getWorkflowToolIds).forEach(id -> workflows.require(tenant, id));
        added(before, after, AgentReferences::llmConfigIds).forEach(models::require);
        BuiltinChoice.parse(after.getEnabledBuiltinTools());
        Set<String> names = new HashSet<>();
        for (McpServer server : Lists.orEmpty(after.getMcpServers())) {
            if (!names.add(server.getName())) {
                throw ApiException.invalid("Two MCP servers are named \"%s\".".formatted(server.getName()));
            }
        }
    }

    private static List<String> added(Agent before, Agent after, Function<Agent, @Nullable List<String>> ids) {
        return Lists.added(ids.apply(before), ids.apply(after));
    }

    private static List<String> llmConfigIds(Agent agent) {
        return Stream.concat(
                        Stream.ofNullable(agent.getLlmConfigId()), Stream.ofNullable(agent.getFallbackLlmConfigId()))
                .toList();
    }
}
