package dev.chartermcp.embedded.ignitionrag.executions;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.api.ignitionrag.model.ExecutionEvent;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.stored.LateWrites;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs and their events in SQLite. A run that was still going when the backend last stopped reads as failed. */
@Component
final class ExecutionStore {
    /** This event is stored without the output, which the run has. */
    private static final String COMPLETE = "complete";

    private final Database database;
    private final JdbcClient jdbc;
    private final RunInputs inputs;
    private final LateWrites late;
    /** Runs that have ended, while the database cannot take that. */
    private final Map<String, Unstored> unstored = new ConcurrentHashMap<>();

    private record Unstored(Execution execution, List<ExecutionEvent> events) {}

    ExecutionStore(Database database, LateWrites late) {
        this.late = late;
        this.database = database;
        jdbc = database.jdbc();
        inputs = new RunInputs(jdbc);
        jdbc.sql("SELECT document FROM executions WHERE status = 'running'")
                .query(ExecutionStore::read)
                .list()
                .forEach(execution -> save(execution, List.of(Ending.INTERRUPTION.applyTo(execution))));
    }

    /** Stores a new run, and whatever {@code alongside} writes, in one transaction. */
    <T> T create(Tenant tenant, Execution execution, JsonNode input, Supplier<T> alongside) {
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
            inputs.put(execution.getId(), input);
            return alongside.get();
        });
    }

    void save(Execution execution, List<ExecutionEvent> newEvents) {
        database.atomically(() -> {
            jdbc.sql("UPDATE executions SET status = ?, document = ? WHERE id = ?")
                    .params(execution.getStatus(), JsonText.of(inputs.document(execution)), execution.getId())
                    .update();
            for (ExecutionEvent event : newEvents) {
                ObjectNode json = Json.MAPPER.valueToTree(event);
                jdbc.sql("INSERT INTO execution_events (execution_id, document) VALUES (?, ?)")
                        .params(
                                execution.getId(),
                                JsonText.of(event.getType().equals(COMPLETE) ? json.without("output") : json))
                        .update();
            }
        });
    }

    /** Stores the end of a run as soon as that can be done. It reads as ended at once. */
    void saveLate(Execution execution, List<ExecutionEvent> lastEvents) {
        unstored.put(execution.getId(), new Unstored(execution, lastEvents));
        late.store(() -> {
            synchronized (unstored) {
                save(execution, lastEvents);
                unstored.remove(execution.getId());
            }
        });
    }

    Execution require(Tenant tenant, String id) {
        Unstored ended = unstored.get(id);
        Execution stored = head(tenant, id);
        return inputs.whole(ended == null ? stored : ended.execution());
    }

    /** The run as its own row has it. */
    Execution head(Tenant tenant, String id) {
        return jdbc.sql("SELECT document FROM executions WHERE id = :id AND " + Tenant.VISIBLE)
                .params(tenant.params())
                .param("id", id)
                .query(ExecutionStore::read)
                .optional()
                .orElseThrow(() -> ApiException.notFound("Execution"));
    }

    /** Without their inputs, outputs and node states. */
    List<Execution> newest(Tenant tenant, String workflowId, int limit) {
        return jdbc.sql(
                        "SELECT json_remove(document, '$.input', '$.output', '$.echoes', '$.nodeStates') AS document FROM executions"
                                + " WHERE workflow_id = :workflowId AND " + Tenant.VISIBLE
                                + " ORDER BY created_at DESC, rowid DESC LIMIT :limit")
                .params(tenant.params())
                .param("workflowId", workflowId)
                .param("limit", limit)
                .query(ExecutionStore::read)
                .list();
    }

    List<ExecutionEvent> events(Tenant tenant, String executionId) {
        List<ExecutionEvent> events = new ArrayList<>();
        synchronized (unstored) {
            events.addAll(jdbc.sql("SELECT document FROM execution_events WHERE execution_id = ? AND "
                            + RunInputs.IS_EVENT + " ORDER BY id")
                    .param(executionId)
                    .query((row, number) -> Json.MAPPER.readValue(row.getString("document"), ExecutionEvent.class))
                    .list());
            Optional.ofNullable(unstored.get(executionId)).ifPresent(ended -> events.addAll(ended.events()));
        }
        events.stream()
                .filter(event -> event.getType().equals(COMPLETE))
                .forEach(event -> event.setOutput(require(tenant, executionId).getOutput()));
        return events;
    }

    private static Execution read(ResultSet row, int number) throws SQLException {
        return Json.MAPPER.readValue(row.getString("document"), Execution.class);
    }
}
