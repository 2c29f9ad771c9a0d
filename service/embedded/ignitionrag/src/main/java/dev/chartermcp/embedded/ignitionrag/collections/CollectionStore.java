package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.CreateCollectionRequest;
import dev.chartermcp.api.ignitionrag.model.DocumentCollection;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.model.UpdateCollectionRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.stored.Names;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.List;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient.StatementSpec;
import org.springframework.stereotype.Component;

/** A tenant's collections. What belongs to another tenant is not found. */
@Component
public final class CollectionStore {
    private static final String WITH_TOTALS = """
            SELECT *,
                   (SELECT count(*) FROM documents WHERE collection_id = collections.id) AS document_count,
                   (SELECT sum(storage_bytes) FROM documents WHERE collection_id = collections.id) AS storage_bytes
            FROM collections""";
    private static final String BY_ID = " WHERE id = :id AND " + Tenant.VISIBLE;
    private static final RowMapper<DocumentCollection> COLLECTION = (row, number) -> new DocumentCollection()
            .id(row.getString("id"))
            .name(row.getString("name"))
            .description(row.getString("description"))
            .documentCount(row.getInt("document_count"))
            .storageBytes(row.getLong("storage_bytes"))
            .visibility("private")
            .isReadOnly(false)
            .defaultChunkingStrategy(row.getString("chunking_strategy"))
            .createdAt(row.getString("created_at"));

    private final Database database;
    private final ApplicationEventPublisher events;

    CollectionStore(Database database, ApplicationEventPublisher events) {
        this.database = database;
        this.events = events;
    }

    DocumentCollection create(Tenant tenant, CreateCollectionRequest request) {
        String id = Ids.next("col");
        statement("""
                        INSERT INTO collections (id, organization_id, user_id, name, description, created_at)
                        VALUES (:id, :organizationId, :userId, :name, :description, :now)""", tenant, id)
                .param("name", Names.checked(request.getName()))
                .param("description", request.getDescription())
                .param("now", Timestamps.now())
                .update();
        return read(tenant, id);
    }

    /** Newest first. */
    List<DocumentCollection> list(Tenant tenant) {
        return database.jdbc()
                .sql(WITH_TOTALS + " WHERE " + Tenant.VISIBLE + " ORDER BY rowid DESC")
                .params(tenant.params())
                .query(COLLECTION)
                .list();
    }

    /** The id, if it is that of one of the tenant's collections. */
    public String require(Tenant tenant, String id) {
        return column("id", tenant, id);
    }

    public RagSettings settings(Tenant tenant, String id) {
        return new RagSettings(Json.MAPPER.readTree(column("rag_config", tenant, id)));
    }

    /** Empty where each document's format decides. */
    public Optional<String> chunkingStrategy(Tenant tenant, String id) {
        return Optional.of(column("coalesce(chunking_strategy, '')", tenant, id))
                .filter(name -> !name.isEmpty());
    }

    DocumentCollection update(Tenant tenant, String id, UpdateCollectionRequest changes) {
        return database.transaction(() -> {
            DocumentCollection now = read(tenant, id);
            String name = changes.getName();
            statement(
                            "UPDATE collections SET name = :name, description = :description, chunking_strategy = :strategy"
                                    + BY_ID,
                            tenant,
                            id)
                    .param("name", name == null ? now.getName() : Names.checked(name))
                    .param("description", changes.hasDescription() ? changes.getDescription() : now.getDescription())
                    .param(
                            "strategy",
                            changes.hasDefaultChunkingStrategy()
                                    ? changes.getDefaultChunkingStrategy()
                                    : now.getDefaultChunkingStrategy())
                    .update();
            return read(tenant, id);
        });
    }

    /** With its documents and their chunks. */
    void delete(Tenant tenant, String id) {
        statement("DELETE FROM collections" + BY_ID, tenant, require(tenant, id))
                .update();
        events.publishEvent(new CollectionDeleted(id));
    }

    /** For any tenant. */
    public boolean exists(String id) {
        return database.jdbc()
                .sql("SELECT count(*) > 0 FROM collections WHERE id = ?")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    RagConfig configure(Tenant tenant, String id, RagConfig changes) {
        return database.transaction(() -> {
            RagSettings merged = settings(tenant, id).with(changes);
            statement("UPDATE collections SET rag_config = :config" + BY_ID, tenant, id)
                    .param("config", merged.chosenJson())
                    .update();
            return merged.whole();
        });
    }

    private DocumentCollection read(Tenant tenant, String id) {
        return statement(WITH_TOTALS + BY_ID, tenant, id)
                .query(COLLECTION)
                .optional()
                .orElseThrow(CollectionStore::notFound);
    }

    private String column(String expression, Tenant tenant, String id) {
        return statement("SELECT " + expression + " FROM collections" + BY_ID, tenant, id)
                .query(String.class)
                .optional()
                .orElseThrow(CollectionStore::notFound);
    }

    private StatementSpec statement(String sql, Tenant tenant, String id) {
        return database.jdbc().sql(sql).params(tenant.params()).param("id", id);
    }

    private static ApiException notFound() {
        return ApiException.notFound("Collection");
    }
}
