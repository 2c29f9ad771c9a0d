package dev.chartermcp.core.store;

import dev.chartermcp.storage.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The store of a single machine. Its file is made on first use, so a server that needs none needs no writable disk. */
final class SqliteStore implements Store {
    private static final String LIVE = "kind = :kind AND (expires_at IS NULL OR expires_at > :now)";
    private static final String EVICT_ONE = """
            DELETE FROM entries WHERE rowid = (
                SELECT rowid FROM entries WHERE kind = :kind AND sender IS (
                    SELECT sender FROM entries WHERE kind = :kind GROUP BY sender
                    ORDER BY count(*) DESC, sender IS :sender DESC, min(expires_at) LIMIT 1)
                ORDER BY expires_at LIMIT 1)""";
    private static final String INSERT_FOR_SENDER = """
            INSERT INTO entries (kind, id, value, expires_at, sender)
            VALUES (:kind, :id, :value, :now + :lifetime, :sender)""";

    private final Path file;
    private final Clock clock;
    private @Nullable Database database;

    SqliteStore(Path dataDir, Clock clock) {
        this.file = dataDir.resolve("server").resolve("server.db");
        this.clock = clock;
    }

    @Override
    public Optional<String> get(String kind, String id) {
        return sql("SELECT value FROM entries WHERE id = :id AND " + LIVE, kind)
                .param("id", id)
                .query(String.class)
                .optional();
    }

    @Override
    public boolean replace(
            String kind, String id, @Nullable String expected, String value, @Nullable Duration lifetime) {
        return database().transaction(() -> {
            if (!get(kind, id).equals(Optional.ofNullable(expected))) {
                return false;
            }
            sql("DELETE FROM entries WHERE expires_at <= :now", kind).update();
            sql(
                            "REPLACE INTO entries (kind, id, value, expires_at) VALUES (:kind, :id, :value, :now + :lifetime)",
                            kind)
                    .param("id", id)
                    .param("value", value)
                    .param("lifetime", lifetime == null ? null : lifetime.toMillis())
                    .update();
            return true;
        });
    }

    @Override
    public boolean addFor(String sender, int most, String kind, String id, String value, Duration lifetime) {
        return database().transaction(() -> {
            if (get(kind, id).isPresent()) {
                return false;
            }
            sql("DELETE FROM entries WHERE expires_at <= :now", kind).update();
            int count = sql("SELECT count(*) FROM entries WHERE kind = :kind", kind)
                    .query(Integer.class)
                    .single();
            for (int excess = count - most; excess >= 0; excess--) {
                sql(EVICT_ONE, kind).param("sender", sender).update();
            }
            sql(INSERT_FOR_SENDER, kind)
                    .params(Map.of("id", id, "value", value, "lifetime", lifetime.toMillis(), "sender", sender))
                    .update();
            return true;
        });
    }

    @Override
    public Optional<String> take(String kind, String id) {
        return database()
                .transaction(() -> sql("DELETE FROM entries WHERE id = :id AND " + LIVE + " RETURNING value", kind)
                        .param("id", id)
                        .query(String.class)
                        .optional());
    }

    @Override
    public Map<String, String> all(String kind) {
        return sql("SELECT id, value FROM entries WHERE " + LIVE, kind)
                .query((row, number) -> Map.entry(row.getString("id"), row.getString("value")))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public void checkWritable() {
        String statement = "REPLACE INTO entries (kind, id, value, expires_at) VALUES (:kind, '', '', :now)";
        database().transaction(() -> sql(statement, "probe").update());
    }

    @Override
    public boolean exists() {
        return Files.exists(file);
    }

    @Override
    public Optional<Redis> redis() {
        return Optional.empty();
    }

    @Override
    public synchronized void close() {
        if (database != null) {
            database.close();
        }
    }

    private JdbcClient.StatementSpec sql(String statement, String kind) {
        return database().jdbc().sql(statement).param("kind", kind).param("now", clock.millis());
    }

    private synchronized Database database() {
        if (database == null) {
            database = Database.open(file, "db/server");
        }
        return database;
    }
}
