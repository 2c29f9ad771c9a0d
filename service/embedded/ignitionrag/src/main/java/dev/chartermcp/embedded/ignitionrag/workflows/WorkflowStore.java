package dev.chartermcp.embedded.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.CreateWorkflowRequest;
import dev.chartermcp.api.ignitionrag.model.UpdateWorkflowRequest;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.model.WorkflowGraph;
import dev.chartermcp.api.ignitionrag.model.WorkflowSummary;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.stored.ResourceTable;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Workflows in SQLite. Each write makes a new version. */
@Component
public final class WorkflowStore {
    private final Database database;
    private final ResourceTable<Workflow> table;

    WorkflowStore(Database database) {
        this.database = database;
        table = new ResourceTable<>(
                database, "workflows", "Workflow", Workflow.class, (tenant, before, after) -> after);
    }

    public Optional<Program> find(Tenant tenant, String id) {
        return table.find(tenant, id).map(Program::of);
    }

    public Program require(Tenant tenant, String id) {
        return Program.of(read(tenant, id));
    }

    /** Whoever owns it: for the triggers, which have no caller. */
    public Optional<Program> findForTrigger(String id) {
        return table.where("id = :id", Map.of("id", id)).stream().findFirst().map(Program::of);
    }

    /** The version of each active workflow that may have a schedule, by id. */
    public Map<String, Long> scheduledVersions() {
        Map<String, Long> versions = new HashMap<>();
        database.jdbc().sql("SELECT id, version FROM workflows WHERE scheduled").query(row -> {
            versions.put(row.getString("id"), row.getLong("version"));
        });
        return versions;
    }

    Workflow create(Tenant tenant, CreateWorkflowRequest request) {
        Workflow defaults = new Workflow()
                .graph(new WorkflowGraph().nodes(List.of()).edges(List.of()))
                .isActive(true);
        return table.create(tenant, "wf", defaults, request, request.otherFields());
    }

    Stored<Workflow> read(Tenant tenant, String id) {
        return table.require(tenant, id);
    }

    /** Newest first. */
    List<WorkflowSummary> list(Tenant tenant) {
        return database.jdbc()
                .sql("""
                SELECT json_remove(body, '$.graph', '$.variables', '$.defaultCollectionId') AS head,
                       json_array_length(body, '$.graph.nodes') AS node_count, status, created_at
                FROM (SELECT rowid AS position, id, body FROM workflows WHERE %s) AS visible
                LEFT JOIN (SELECT id AS execution_id, status, created_at FROM executions) ON execution_id =
                  (SELECT id FROM executions WHERE workflow_id = visible.id AND %1$s ORDER BY created_at DESC LIMIT 1)
                ORDER BY position DESC""".formatted(Tenant.VISIBLE))
                .params(tenant.params())
                .query((row, number) -> Json.MAPPER
                        .readValue(row.getString("head"), WorkflowSummary.class)
                        .nodeCount(row.getInt("node_count"))
                        .lastExecutionStatus(row.getString("status"))
                        .lastExecutedAt(row.getString("created_at")))
                .list();
    }

    Stored<Workflow> update(Tenant tenant, String id, @Nullable String ifMatch, UpdateWorkflowRequest request) {
        return database.transaction(() -> {
            Stored<Workflow> changed = table.patch(tenant, id, ifMatch, request, request.otherFields());
            if (tenant.userScoped()) {
                // Whoever writes the graph must not gain a wider scope than their own through its triggers.
                database.jdbc()
                        .sql("UPDATE workflows SET user_scoped = TRUE WHERE id = ? AND NOT user_scoped")
                        .param(id)
                        .update();
            }
            return changed;
        });
    }

    void delete(Tenant tenant, String id) {
        table.delete(tenant, id);
    }
}
