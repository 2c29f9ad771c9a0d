package dev.chartermcp.embedded.ignitionrag.collections;

import dev.chartermcp.api.ignitionrag.model.ChunkList;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.embedding.Vectors;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Documents' chunks with their embeddings: all that is needed to build the search index again. */
@Component
public final class ChunkStore {
    /** A chunk as callers are shown it, and as it is scored. */
    public record Stored(Passage passage, Chunk chunk) {}

    private static final String FROM_DOCUMENTS = " FROM chunks JOIN documents ON documents.id = document_id";
    private static final String SEARCHED_IN_COLLECTION = " WHERE collection_id = ? AND " + DocumentStore.SEARCHED;

    private final JdbcClient jdbc;

    ChunkStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Empty also if its document has been replaced. */
    public Optional<Stored> find(ChunkId id) {
        return jdbc.sql("SELECT chunks.*, filename, source_url, title" + FROM_DOCUMENTS
                        + " WHERE document_id = ? AND position = ? AND " + DocumentStore.SEARCHED)
                .params(id.documentId(), id.position())
                .query((row, number) -> new Stored(passage(row), chunk(row)))
                .optional();
    }

    public List<Chunk> ofDocument(String documentId) {
        return jdbc.sql("SELECT content, embedding FROM chunks WHERE document_id = ? ORDER BY position")
                .param(documentId)
                .query((row, number) -> chunk(row))
                .list();
    }

    /** Those that are searched. */
    public List<Passage> ofCollection(String collectionId) {
        return passages(SEARCHED_IN_COLLECTION, collectionId, 0, Integer.MAX_VALUE);
    }

    /** Of one document, replaced or not, or else of all those that are searched. */
    ChunkList page(String collectionId, @Nullable String documentId, int offset, int limit) {
        String where = documentId == null ? SEARCHED_IN_COLLECTION : " WHERE document_id = ?";
        String id = documentId == null ? collectionId : documentId;
        int total = jdbc.sql("SELECT count(*)" + FROM_DOCUMENTS + where)
                .param(id)
                .query(Integer.class)
                .single();
        return new ChunkList()
                .chunks(passages(where, id, offset, limit))
                .total(total)
                .offset(offset)
                .limit(limit)
                .hasMore(total - offset > limit);
    }

    /** The text of a chunk and of up to {@code window} on each side; nothing if the tenant cannot see it. */
    public List<String> around(Tenant tenant, ChunkId id, int window) {
        return jdbc.sql("SELECT content" + FROM_DOCUMENTS + " JOIN collections ON collections.id = collection_id"
                        + " WHERE document_id = :id AND position BETWEEN :first AND :last AND " + Tenant.VISIBLE
                        + " ORDER BY position")
                .params(tenant.params())
                .param("id", id.documentId())
                .param("first", id.position() - window)
                .param("last", id.position() + window)
                .query((row, number) -> row.getString("content"))
                .list();
    }

    void insert(String documentId, List<Chunk> chunks) {
        for (int position = 0; position < chunks.size(); position++) {
            Chunk chunk = chunks.get(position);

            jdbc.sql("INSERT INTO chunks (document_id, position, content, embedding) VALUES (?, ?, ?, ?)")
                    .params(documentId, position, chunk.content(), Vectors.toBytes(chunk.vector()))
                    .update();
        }
    }

    private List<Passage> passages(String where, String id, int offset, int limit) {
        return jdbc.sql("SELECT document_id, position, content, filename, source_url, title" + FROM_DOCUMENTS + where
                        + " ORDER BY documents.rowid, position LIMIT ? OFFSET ?")
                .params(id, limit, offset)
                .query((row, number) -> passage(row))
                .list();
    }

    private static Chunk chunk(ResultSet row) throws SQLException {
        return new Chunk(row.getString("content"), Vectors.fromBytes(row.getBytes("embedding")));
    }

    private static Passage passage(ResultSet row) throws SQLException {
        ChunkId id = new ChunkId(row.getString("document_id"), row.getInt("position"));
        return new Passage()
                .id(id.toString())
                .content(row.getString("content"))
                .source(row.getString("filename"))
                .sourceType(DocumentStore.sourceType(row.getString("source_url")))
                .type("text")
                .title(row.getString("title"))
                .url(row.getString("source_url"))
                .documentId(id.documentId())
                .chunkIndex(id.position());
    }
}
