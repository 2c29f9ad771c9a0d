package dev.chartermcp.embedded.ignitionrag.agenttools;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.ConnectorQuery;
import dev.chartermcp.api.ignitionrag.model.DataConnector;
import dev.chartermcp.api.ignitionrag.model.McpServer;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.agents.AgentSources;
import dev.chartermcp.embedded.ignitionrag.agents.AgentStore;
import dev.chartermcp.embedded.ignitionrag.connectors.Connectors;
import dev.chartermcp.embedded.ignitionrag.executions.WorkflowTools;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.outbound.Outbound;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Gathers an agent's tools from everything that it and its skills are set up with. */
@Component
public final class Toolboxes {
    private final BuiltinTools builtins;
    private final WorkflowTools workflows;
    private final Connectors connectors;
    private final AgentStore agents;
    private final Outbound outbound;

    Toolboxes(
            BuiltinTools builtins,
            WorkflowTools workflows,
            Connectors connectors,
            AgentStore agents,
            Outbound outbound) {
        this.builtins = builtins;
        this.workflows = workflows;
        this.connectors = connectors;
        this.agents = agents;
        this.outbound = outbound;
    }

    /** {@code delegate} puts a question to a sub-agent and gives its answer. */
    public Toolbox open(Tenant tenant, Agent agent, List<Skill> skills, BiFunction<Agent, String, String> delegate) {
        Toolbox box = new Toolbox();
        box.addFrom(
                "built-in tools",
                () -> builtins.chosen(combined(agent.getEnabledBuiltinTools(), skills, Skill::getBuiltinTools)));
        for (String id : combined(agent.getWorkflowToolIds(), skills, Skill::getWorkflowToolRefs)) {
            box.addFrom("workflow " + id, () -> List.of(workflow(tenant, id)));
        }
        for (String id : AgentSources.connectorIds(agent)) {
            box.addFrom("data connector " + id, () -> List.of(connector(tenant, id)));
        }
        for (String id : new LinkedHashSet<>(Lists.orEmpty(agent.getSubAgentIds()))) {
            box.addFrom("sub-agent " + id, () -> List.of(subAgent(agents.requireActive(tenant, id), delegate)));
        }
        for (McpServer server : Lists.orEmpty(agent.getMcpServers())) {
            box.addFrom(
                    "MCP server " + server.getName(),
                    () -> McpTools.of(server, box.hold(new McpConnection(outbound, server))));
        }
        return box;
    }

    private AgentTool workflow(Tenant tenant, String id) {
        return workflows
                .describe(tenant, id)
                .map(tool -> new AgentTool(
                        tool.name(), tool.description(), tool.parameters(), arguments -> call(tenant, id, arguments)))
                .orElseThrow(() -> ApiException.invalid("It no longer exists, or has no trigger.tool node."));
    }

    private Object call(Tenant tenant, String workflowId, ObjectNode arguments) {
        record Warned(List<String> warnings, ObjectNode output) {}
        List<String> warnings = new ArrayList<>();
        ObjectNode output = workflows.call(tenant, workflowId, arguments, warnings::add);
        return warnings.isEmpty() ? output : new Warned(warnings, output);
    }

    private AgentTool connector(Tenant tenant, String id) {
        DataConnector connector = connectors.require(tenant, id);
        String description = "Runs one read-only SQLite SELECT on %s. %s Tables: %s"
                .formatted(
                        connector.getName(),
                        requireNonNullElse(connector.getDescription(), ""),
                        Json.MAPPER.writeValueAsString(connector.getTables()));
        return AgentTool.ofText(
                "query_" + id,
                description,
                "sql",
                sql -> connectors.query(tenant, id, new ConnectorQuery().query(sql)));
    }

    private static AgentTool subAgent(Agent agent, BiFunction<Agent, String, String> delegate) {
        String description = "Puts a question to the agent \"%s\", which sees nothing else of this conversation. %s"
                .formatted(agent.getName(), requireNonNullElse(agent.getDescription(), ""));
        return AgentTool.ofText(
                "ask_" + agent.getName().toLowerCase(Locale.ROOT),
                description,
                "query",
                query -> delegate.apply(agent, query));
    }

    private static <T> List<T> combined(
            @Nullable List<T> own, List<Skill> skills, Function<Skill, @Nullable List<T>> ofSkill) {
        return Stream.concat(
                        Lists.orEmpty(own).stream(),
                        skills.stream().flatMap(skill -> Lists.orEmpty(ofSkill.apply(skill)).stream()))
                .distinct()
                .toList();
    }
}
