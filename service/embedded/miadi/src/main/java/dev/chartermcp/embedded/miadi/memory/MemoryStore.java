package dev.chartermcp.embedded.miadi.memory;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.storage.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Keys and their values. An expired key is unseen at once, and deleted by the next write. */
@Component
final class MemoryStore {
    static final int NEVER = -1;
    private static final String ALIVE = "(expires_at IS NULL OR expires_at > :now)";

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;

    MemoryStore(Database database, Clock clock) {
        this.database = database;
        this.jdbc = database.jdbc();
        this.clock = clock;
    }

    void put(String key, String type, JsonNode value, int ttl) {
        long now = clock.millis();
        database.atomically(() -> {
            jdbc.sql("DELETE FROM memory WHERE expires_at <= ?").param(now).update();
            jdbc.sql("REPLACE INTO memory (key, type, modified_at, expires_at, value) VALUES (?, ?, ?, ?, ?)")
                    .param(key)
                    .param(type)
                    .param(now)
                    .param(expiry(now, ttl))
                    .param(Json.MAPPER.writeValueAsBytes(value))
                    .update();
        });
    }

    void expire(String key, int ttl) {
        long now = clock.millis();
        int changed = jdbc.sql("UPDATE memory SET expires_at = :expiry WHERE key = :key AND " + ALIVE)
                .param("expiry", expiry(now, ttl))
                .param("key", key)
                .param("now", now)
                .update();
        if (changed == 0) {
            throw ApiException.notFound("Key");
        }
    }

    Entry require(String key) {
        return find(key).orElseThrow(() -> ApiException.notFound("Key"));
    }

    Optional<Entry> find(String key) {
        long now = clock.millis();
        return jdbc.sql("SELECT type, value, modified_at, coalesce((expires_at - :now + 999) / 1000, -1) AS ttl"
                        + " FROM memory WHERE key = :key AND " + ALIVE)
                .param("key", key)
                .param("now", now)
                .query((row, number) -> new Entry(
                        key,
                        row.getString("type"),
                        row.getBytes("value"),
                        row.getInt("ttl"),
                        Instant.ofEpochMilli(row.getLong("modified_at"))))
                .optional();
    }

    /** The first {@code limit} matches, in code point order. Only keys that start with {@code prefix} are read. */
    List<String> keys(String prefix, Predicate<String> matches, int limit) {
        try (Stream<String> keys = jdbc
                .sql("SELECT key FROM memory WHERE key >= :prefix AND " + ALIVE + " ORDER BY key")
                .param("prefix", prefix)
                .param("now", clock.millis())
                .query((row, number) -> row.getString("key"))
                .stream()) {
            return keys.takeWhile(key -> key.startsWith(prefix))
                    .filter(matches)
                    .limit(limit)
                    .toList();
        }
    }

    private static @Nullable Long expiry(long now, int ttl) {
        if (ttl == 0) {
            throw ApiException.invalid("ttl cannot be 0. Give the seconds to keep the key, or -1 to keep it for good.");
        }
        return ttl == NEVER ? null : now + ttl * 1000L;
    }
}
