package dev.chartermcp.embedded.ignitionrag.stored;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One kind of resource, in a table with the columns id, organization_id, user_id, user_scoped, version and body. */
public class JsonTable<T> {
    private final Database database;
    private final String table;
    private final String kind;

    private final RowMapper<Stored<T>> rows;

    /** {@code kind} names the resource in errors. */
    public JsonTable(Database database, String table, String kind, Class<T> type) {
        this.database = database;
        this.table = table;
        this.kind = kind;

        rows = (row, number) -> new Stored<>(
                Json.MAPPER.readValue(row.getString("body"), type), row.getLong("version"), Tenant.in(row));
    }

    /** Newest first. */
    public List<T> list(Tenant tenant) {
        return where(Tenant.VISIBLE + " ORDER BY rowid DESC", tenant.params()).stream()
                .map(Stored::value)
                .toList();
    }

    public Optional<Stored<T>> find(Tenant tenant, String id) {
        return select("id = :id AND " + Tenant.VISIBLE)
                .params(tenant.params())
                .param("id", id)
                .query(rows)
                .optional();
    }

    public Stored<T> require(Tenant tenant, String id) {
        return find(tenant, id).orElseThrow(() -> ApiException.notFound(kind));
    }

    /** The rows of any tenant that meet a SQL condition. */
    public List<Stored<T>> where(String condition, Map<String, ?> parameters) {
        return select(condition).params(parameters).query(rows).list();
    }

    public T insert(Tenant tenant, String id, T value) {
        database.jdbc()
                .sql("INSERT INTO " + table + " VALUES (?, ?, ?, ?, 1, ?)")
                .params(
                        id,
                        tenant.organizationId(),
                        tenant.userId(),
                        tenant.userScoped(),
                        Json.MAPPER.writeValueAsString(value))
                .update();
        return value;
    }

    /** Reads, changes and writes as one step. If {@code change} throws, nothing is written. */
    public Stored<T> update(Tenant tenant, String id, @Nullable String ifMatch, UnaryOperator<T> change) {
        return database.transaction(() -> {
            Stored<T> current = require(tenant, id);
            if (!current.matches(ifMatch)) {
                throw new ApiException(412, "VERSION_MISMATCH", kind + " changed since it was read. Read it again.");
            }
            T changed = change.apply(current.value());
            database.jdbc()
                    .sql("UPDATE " + table + " SET version = version + 1, body = ? WHERE id = ?")
                    .params(Json.MAPPER.writeValueAsString(changed), id)
                    .update();
            return new Stored<>(changed, current.version() + 1, current.owner());
        });
    }

    public void delete(Tenant tenant, String id) {
        database.atomically(() -> {
            require(tenant, id);
            database.jdbc()
                    .sql("DELETE FROM " + table + " WHERE id = ?")
                    .param(id)
                    .update();
        });
    }

    private JdbcClient.StatementSpec select(String condition) {
        return database.jdbc().sql("SELECT * FROM " + table + " WHERE " + condition);
    }
}
