package dev.chartermcp.embedded.ignitionrag.traces;

import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.api.ignitionrag.model.TraceSummary;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.stored.LateWrites;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Stores traces. One that was still running when the backend last stopped reads as failed. */
@Component
public final class Traces {
    private static final List<String> DETAIL = List.of("input", "output", "spans");

    /** Each field that is given narrows a list. */
    record Filter(
            @Nullable String kind,
            @Nullable String status,
            @Nullable String workflowId,
            @Nullable String agentId) {}

    private final JdbcClient jdbc;

    private final LateWrites late;

    Traces(JdbcClient jdbc, LateWrites late) {
        this.late = late;
        this.jdbc = jdbc;
        jdbc.sql("""
                UPDATE traces SET summary = json_set(summary, '$.status', 'failed', '$.error', ?)
                WHERE summary ->> 'status' = 'running'""").param("The backend stopped before this ended.").update();
    }

    /** Begins a trace from {@code head}, whose kind, name, input and subject the caller has set. */
    public Recording start(Tenant tenant, Trace head) {
        return new Recording(head, trace -> {
            if ("running".equals(trace.getStatus())) {
                save(tenant, trace);
            } else {
                late.store(() -> save(tenant, trace));
            }
        });
    }

    List<TraceSummary> list(Tenant tenant, Filter filter, int limit) {
        // SQLite chooses an index before it sees the parameters, so only the conditions that apply are written.
        StringBuilder conditions =
                new StringBuilder(Tenant.VISIBLE).append(tenant.userScoped() ? " AND user_id = :userId" : "");
        Map<String, Object> values = new HashMap<>(tenant.params());
        Json.MAPPER.valueToTree(filter).forEachEntry((field, value) -> {
            if (!value.isNull()) {
                conditions.append(" AND summary ->> '%1$s' = :%1$s".formatted(field));
                values.put(field, value.stringValue());
            }
        });
        return jdbc.sql("SELECT summary FROM traces WHERE " + conditions + " ORDER BY rowid DESC LIMIT :limit")
                .params(values)
                .param("limit", limit)
                .query((row, number) -> Json.MAPPER.readValue(row.getString("summary"), TraceSummary.class))
                .list();
    }

    Trace require(Tenant tenant, String id) {
        return jdbc.sql("SELECT json_patch(detail, summary) FROM traces WHERE id = :id AND " + Tenant.VISIBLE)
                .params(tenant.params())
                .param("id", id)
                .query((row, number) -> Json.MAPPER.readValue(row.getString(1), Trace.class))
                .optional()
                .orElseThrow(() -> ApiException.notFound("Trace"));
    }

    private void save(Tenant tenant, Trace trace) {
        ObjectNode summary = Json.MAPPER.valueToTree(trace);
        String detail = JsonText.of(Json.object().setAll(summary).retain(DETAIL));
        jdbc.sql("""
                INSERT INTO traces VALUES (:id, :organizationId, :userId, :summary, :detail)
                ON CONFLICT (id) DO UPDATE SET summary = :summary, detail = :detail""")
                .params(tenant.params())
                .param("id", trace.getId())
                .param("summary", summary.remove(DETAIL).toString())
                .param("detail", detail)
                .update();
    }
}
