package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.CollectionDocument;
import dev.chartermcp.api.ignitionrag.model.IngestionReport;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The documents of a collection. Its callers have already checked whose collection that is. */
@Component
public final class DocumentStore {
    /** One of the documents that a collection holds under a name. */
    public record Version(String id, String fingerprint, String strategy, boolean searched) {}

    /** The SQL condition for a document that retrieval uses. */
    static final String SEARCHED = "replaced_by IS NULL";

    private static final int LISTED = 200;

    private final Database database;
    private final ChunkStore chunks;
    private final ApplicationEventPublisher events;

    DocumentStore(Database database, ChunkStore chunks, ApplicationEventPublisher events) {
        this.events = events;
        this.database = database;
        this.chunks = chunks;
    }

    /** Stores the document with all its chunks, and drops an earlier split of the same text, in one transaction. */
    public void save(NewDocument document, Optional<String> droppedId) {
        database.atomically(() -> {
            droppedId.ifPresent(id -> database.jdbc()
                    .sql("DELETE FROM documents WHERE id = ?")
                    .param(id)
                    .update());
            database.jdbc()
                    .sql("""
                            INSERT INTO documents
                                (id, collection_id, filename, source_url, title, fingerprint, storage_bytes, report, created_at)
                            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""")
                    .params(document.id(), document.collectionId(), document.filename())
                    .param(document.sourceUrl())
                    .param(document.title())
                    .params(document.fingerprint(), document.storageBytes())
                    .params(Json.MAPPER.writeValueAsString(document.report()), Timestamps.now())
                    .update();
            chunks.insert(document.id(), document.chunks());
            if (document.replacesNamesakes()) {
                searchOnly(document.collectionId(), document.filename(), document.id());
            }
        });
    }

    /** Makes this the one document of its name that is searched. */
    public void searchOnly(String collectionId, String filename, String id) {
        database.jdbc()
                .sql("UPDATE documents SET replaced_by = nullif(?, id) WHERE collection_id = ? AND filename = ?")
                .params(id, collectionId, filename)
                .update();
    }

    void delete(String collectionId, String id) {
        database.jdbc()
                .sql("DELETE FROM documents WHERE id = ?")
                .param(require(collectionId, id))
                .update();
        events.publishEvent(new DocumentDeleted(collectionId, id));
    }

    /** The id, if it is that of one of the collection's documents. */
    String require(String collectionId, String id) {
        return database.jdbc()
                .sql("SELECT id FROM documents WHERE collection_id = ? AND id = ?")
                .params(collectionId, id)
                .query(String.class)
                .optional()
                .orElseThrow(() -> ApiException.notFound("Document"));
    }

    public List<Version> versions(String collectionId, String filename) {
        return database.jdbc()
                .sql("""
                        SELECT id, fingerprint, replaced_by, report ->> '$.chunking.strategy' AS strategy
                        FROM documents WHERE collection_id = ? AND filename = ?""")
                .params(collectionId, filename)
                .query((row, number) -> new Version(
                        row.getString("id"),
                        row.getString("fingerprint"),
                        row.getString("strategy"),
                        row.getString("replaced_by") == null))
                .list();
    }

    /** Of the documents that are searched. */
    public Map<String, String> filenamesById(String collectionId) {
        return database
                .jdbc()
                .sql("SELECT id, filename FROM documents WHERE collection_id = ? AND " + SEARCHED)
                .param(collectionId)
                .query((row, number) -> Map.entry(row.getString("id"), row.getString("filename")))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    List<CollectionDocument> newest(String collectionId) {
        return database.jdbc()
                .sql("""
                        SELECT *, report ->> '$.embedding.model' AS model,
                               (SELECT count(*) FROM chunks WHERE document_id = documents.id) AS chunks_count
                        FROM documents WHERE collection_id = ? ORDER BY rowid DESC LIMIT ?""")
                .params(collectionId, LISTED)
                .query((row, number) -> document(row))
                .list();
    }

    static String sourceType(@Nullable String sourceUrl) {
        return sourceUrl == null ? "document" : "web";
    }

    private static CollectionDocument document(ResultSet row) throws SQLException {
        return new CollectionDocument()
                .id(row.getString("id"))
                .filename(row.getString("filename"))
                .sourceType(sourceType(row.getString("source_url")))
                .sourceUrl(row.getString("source_url"))
                .chunksCount(row.getInt("chunks_count"))
                .imagesCount(0)
                .storageBytes(row.getLong("storage_bytes"))
                .hasMultimodalEmbeddings(false)
                .embeddingModel(row.getString("model"))
                .ingestionReport(Json.MAPPER.readValue(row.getString("report"), IngestionReport.class))
                .replacedBy(row.getString("replaced_by"))
                .createdAt(row.getString("created_at"));
    }
}
