package dev.chartermcp.embedded.ignitionrag.agents;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.CreateAgentRequest;
import dev.chartermcp.api.ignitionrag.model.UpdateAgentRequest;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.skills.BuiltinChoice;
import dev.chartermcp.embedded.ignitionrag.skills.SkillDeleted;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.stored.ResourceTable;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Every tenant's agents. */
@Component
public final class AgentStore {
    private final Database database;
    private final ResourceTable<Agent> table;
    private final AgentReferences references;

    AgentStore(Database database, AgentReferences references) {
        this.database = database;
        table = new ResourceTable<>(database, "agents", "Agent", Agent.class, this::checked);
        this.references = references;
    }

    /** An agent with the contract's defaults and no tools. */
    public static Agent plain() {
        return new Agent()
                .temperature(70.0)
                .maxTokens(2048)
                .topK(5)
                .scoreThreshold(0.0)
                .contextWindowSize(10)
                .resources(List.of())
                .mcpServers(List.of())
                .skillIds(List.of())
                .workflowToolIds(List.of())
                .subAgentIds(List.of())
                .isActive(true);
    }

    public Agent requireActive(Tenant tenant, String id) {
        Agent agent = require(tenant, id).value();
        if (Boolean.FALSE.equals(agent.getIsActive())) {
            throw new ApiException(400, "AGENT_INACTIVE", "The agent is turned off. Set isActive with update_agent.");
        }
        return agent;
    }

    public Stored<Agent> require(Tenant tenant, String id) {
        return table.require(tenant, id);
    }

    List<Agent> list(Tenant tenant) {
        return table.list(tenant);
    }

    Agent create(Tenant tenant, CreateAgentRequest request) {
        List<JsonNode> builtinTools =
                BuiltinChoice.IDS.stream().<JsonNode>map(StringNode::valueOf).toList();
        return table.create(tenant, "agent", plain().enabledBuiltinTools(builtinTools), request, request.otherFields());
    }

    Stored<Agent> update(Tenant tenant, String id, @Nullable String ifMatch, UpdateAgentRequest request) {
        return table.patch(tenant, id, ifMatch, request, request.otherFields());
    }

    /** Unbinds a deleted skill, also from the agents of other users. */
    @EventListener
    void unbind(SkillDeleted skill) {
        changeThoseThatList(
                "skillIds",
                skill.id(),
                skill.organizationId(),
                agent -> agent.skillIds(Lists.added(List.of(skill.id()), agent.getSkillIds())));
    }

    /** Other agents, of any user, no longer delegate to it. */
    void delete(Tenant tenant, String id) {
        database.atomically(() -> {
            table.delete(tenant, id);
            changeThoseThatList(
                    "subAgentIds",
                    id,
                    tenant.organizationId(),
                    agent -> agent.subAgentIds(Lists.added(List.of(id), agent.getSubAgentIds())));
        });
    }

    private void changeThoseThatList(String field, String id, String organizationId, UnaryOperator<Agent> change) {
        String listsIt = "organization_id = :organization AND :id IN (SELECT value FROM json_each(body, :field))";
        for (Stored<Agent> stored :
                table.where(listsIt, Map.of("organization", organizationId, "id", id, "field", "$." + field))) {
            table.update(
                    stored.owner(),
                    stored.value().getId(),
                    null,
                    agent -> change.apply(agent).updatedAt(Timestamps.now()));
        }
    }

    private Agent checked(Tenant tenant, Agent before, Agent after) {
        for (String id : Lists.added(before.getSubAgentIds(), after.getSubAgentIds())) {
            if (id.equals(after.getId())) {
                throw ApiException.invalid("An agent cannot be its own sub-agent.");
            }
            require(tenant, id);
        }
        references.check(tenant, before, after);
        return after;
    }
}
