package dev.chartermcp.embedded.ignitionrag.executions;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Runs and their events in SQLite. A run that was still going when the backend last stopped reads as failed. */
@Component
final class ExecutionStore {
    private final Database database;
    private final JdbcClient jdbc;

    ExecutionStore(Database database) {
        this.database = database;
        jdbc = database.jdbc();
        jdbc.sql("SELECT document FROM executions WHERE status = 'running'")
                .query(ExecutionStore::read)
                .list()
                .forEach(execution -> save(execution, List.of(Ending.INTERRUPTION.applyTo(execution))));
    }

    /** Stores a new run, and whatever {@code alongside} writes, in one transaction. */
    <T> T create(Tenant tenant, Execution execution, Supplier<T> alongside) {
        return database.transaction(() -> {
            jdbc.sql(
                            "INSERT INTO executions VALUES (:id, :organizationId, :userId, :workflowId, :status, :createdAt, :document)")
                    .params(tenant.params())
                    .param("id", execution.getId())
                    .param("workflowId", execution.getWorkflowId())
                    .param("status", execution.getStatus())
                    .param("createdAt", execution.getCreatedAt())
                    .param("document", Json.MAPPER.writeValueAsString(execution))
                    .update();
            return alongside.get();
        });
    }

    void save(Execution execution, List<ExecutionEvent> newEvents) {
        database.atomically(() -> {
            jdbc.sql("UPDATE executions SET status = ?, document = ? WHERE id = ?")
                    .params(execution.getStatus(), Json.MAPPER.writeValueAsString(execution), execution.getId())
                    .update();
            for (ExecutionEvent event : newEvents) {
                jdbc.sql("INSERT INTO execution_events (execution_id, document) VALUES (?, ?)")
                        .params(execution.getId(), Json.MAPPER.writeValueAsString(event))
                        .update();
            }
        });
    }

    Execution require(Tenant tenant, String id) {
        return jdbc.sql("SELECT document FROM executions WHERE id = :id AND " + Tenant.VISIBLE)
                .params(tenant.params())
                .param("id", id)
                .query(ExecutionStore::read)
                .optional()
                .orElseThrow(() -> ApiException.notFound("Execution"));
    }

    /** Without their outputs and node states. */
    List<Execution> newest(Tenant tenant, String workflowId, int limit) {
        return jdbc.sql("SELECT json_remove(document, '$.output', '$.nodeStates') AS document FROM executions"
                        + " WHERE workflow_id = :workflowId AND " + Tenant.VISIBLE
                        + " ORDER BY created_at DESC, rowid DESC LIMIT :limit")
                .params(tenant.params())
                .param("workflowId", workflowId)
                .param("limit", limit)
                .query(ExecutionStore::read)
                .list();
    }

    List<ExecutionEvent> events(String executionId) {
        return jdbc.sql("SELECT document FROM execution_events WHERE execution_id = ? ORDER BY id")
                .param(executionId)
                .query((row, number) -> Json.MAPPER.readValue(row.getString("document"), ExecutionEvent.class))
                .list();
    }

    private static Execution read(ResultSet row, int number) throws SQLException {
        return Json.MAPPER.readValue(row.getString("document"), Execution.class);
    }
}
