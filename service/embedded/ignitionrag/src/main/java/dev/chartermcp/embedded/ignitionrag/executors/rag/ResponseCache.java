package dev.chartermcp.embedded.ignitionrag.executors.rag;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.embedding.Vectors;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.storage.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The responses that semantic cache nodes remember, apart for each node, version of its workflow and caller. */
@Component
final class ResponseCache {
    /** A look-up compares the query with every entry. */
    private static final int ENTRIES_PER_NODE = 500;

    /** The column audience holds the caller, a space and the key's exact part. Entries from 1.0.0 lack that, and expire unused. */
    private static final String SAME_CACHE =
            "workflow_id = :workflowId AND node_id = :nodeId AND instr(audience, :caller) = 1";

    private final Database database;
    private final Clock clock;

    ResponseCache(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    Optional<JsonNode> closest(NodeCall call, CacheKey key, double threshold) {
        float[] meaning = key.meaning();
        record Entry(long id, double similarity) {}
        return sql(
                        call,
                        key,
                        "SELECT id, embedding FROM cached_responses WHERE " + SAME_CACHE
                                + " AND audience = :audience AND workflow_version = :version AND expires_at > :now")
                .query((row, number) -> new Entry(
                        row.getLong("id"),
                        meaning == null
                                ? 1
                                : Embedder.similarity(meaning, Vectors.fromBytes(row.getBytes("embedding")))))
                .list()
                .stream()
                // Rounding leaves a query a hair less than identical to itself.
                .filter(entry -> entry.similarity() >= threshold - 1e-5)
                .max(Comparator.comparingDouble(Entry::similarity))
                .flatMap(entry -> database.jdbc()
                        .sql("SELECT response FROM cached_responses WHERE id = ?")
                        .param(entry.id())
                        .query(String.class)
                        .optional())
                .map(Json.MAPPER::readTree);
    }

    void remember(NodeCall call, CacheKey key, JsonNode response, Duration lifetime) {

        database.atomically(() -> {
            // The workflow may have been edited or deleted while it ran.
            sql(call, key, """
                    INSERT INTO cached_responses (workflow_id, workflow_version, node_id, audience, embedding, response, expires_at)
                    SELECT id, version, :nodeId, :audience, :embedding, :response, :expiresAt
                    FROM workflows WHERE id = :workflowId AND version = :version""")
                    .param("embedding", Vectors.toBytes(requireNonNullElse(key.meaning(), new float[0])))
                    .param("response", JsonText.of(response))
                    .param("expiresAt", Timestamps.of(clock.instant().plus(lifetime)))
                    .update();
            sql(call, key, """
                    DELETE FROM cached_responses WHERE workflow_id = :workflowId AND (workflow_version < :version OR expires_at <= :now
                    OR id IN (SELECT id FROM cached_responses WHERE %s ORDER BY id DESC LIMIT -1 OFFSET %d))""".formatted(SAME_CACHE, ENTRIES_PER_NODE)).update();
        });
    }

    private JdbcClient.StatementSpec sql(NodeCall call, CacheKey key, String sql) {
        String caller = call.tenant().userScoped() ? "user:" + call.tenant().userId() + " " : "organization ";
        Program program = call.context().program();
        return database.jdbc()
                .sql(sql)
                .param("workflowId", program.workflowId())
                .param("version", program.version())
                .param("nodeId", call.nodeId())
                .param("caller", caller)
                .param("audience", caller + key.exactPart())
                .param("now", Timestamps.of(clock.instant()));
    }
}
