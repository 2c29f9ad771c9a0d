package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.CollectionDocument;
import dev.chartermcp.api.ignitionrag.model.IngestionReport;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The documents of a collection. Its callers have already checked whose collection that is. */
@Component
public final class DocumentStore {
    /** One of the documents that a collection holds under a name. */
    public record Version(String id, String fingerprint, String strategy) {}

    private static final int LISTED = 200;

    private final Database database;
    private final ChunkStore chunks;

    DocumentStore(Database database, ChunkStore chunks) {
        this.database = database;
        this.chunks = chunks;
    }

    /** Stores the document with all its chunks, and drops the one that it replaces, in one transaction. */
    public void save(NewDocument document, Optional<String> replacedId) {
        database.atomically(() -> {
            replacedId.ifPresent(id -> database.jdbc()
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
        });
    }

    public List<Version> versions(String collectionId, String filename) {
        return database.jdbc()
                .sql("""
                        SELECT id, fingerprint, report ->> '$.chunking.strategy' AS strategy
                        FROM documents WHERE collection_id = ? AND filename = ?""")
                .params(collectionId, filename)
                .query((row, number) ->
                        new Version(row.getString("id"), row.getString("fingerprint"), row.getString("strategy")))
                .list();
    }

    public Map<String, String> filenamesById(String collectionId) {
        return database
                .jdbc()
                .sql("SELECT id, filename FROM documents WHERE collection_id = ?")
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
                .createdAt(row.getString("created_at"));
    }
}
