package dev.chartermcp.embedded.miadi.sessions;

import dev.chartermcp.api.miadi.model.Session;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Sessions, each kept until it has been idle for a day. */
@Component
final class SessionStore {
    private static final Duration LIFETIME = Duration.ofHours(24);

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;

    SessionStore(Database database, Clock clock) {
        this.database = database;
        this.jdbc = database.jdbc();
        this.clock = clock;
    }

    Session add(Session session) {
        return database.transaction(() -> {
            jdbc.sql("DELETE FROM sessions WHERE active_at <= ?")
                    .param(oldest())
                    .update();
            Instant now = clock.instant();
            return save(session.id(UUID.randomUUID().toString()).startTime((double) now.getEpochSecond()), now);
        });
    }

    /** Applies {@code change} and notes the activity, or, if it fails, does neither. */
    Session update(String id, Consumer<Session> change) {
        return database.transaction(() -> {
            Session session = jdbc.sql("SELECT session FROM sessions WHERE id = ? AND active_at > ?")
                    .params(id, oldest())
                    .query(SessionStore::read)
                    .optional()
                    .orElseThrow(() -> ApiException.notFound("Session"));
            change.accept(session);
            return save(session, clock.instant());
        });
    }

    void remove(String id) {
        if (jdbc.sql("DELETE FROM sessions WHERE id = ? AND active_at > ?")
                        .params(id, oldest())
                        .update()
                == 0) {
            throw ApiException.notFound("Session");
        }
    }

    /** The latest activity first. Without a user, everyone's. */
    List<Session> list(@Nullable String userId, int limit, int offset) {
        return jdbc.sql("SELECT session FROM sessions WHERE active_at > :oldest"
                        + (userId == null ? "" : " AND user_id = :userId")
                        + " ORDER BY active_at DESC, rowid DESC LIMIT :limit OFFSET :offset")
                .param("oldest", oldest())
                .param("userId", userId)
                .param("limit", limit)
                .param("offset", offset)
                .query(SessionStore::read)
                .list();
    }

    private Session save(Session session, Instant now) {
        session.setLastActivity((double) now.getEpochSecond());
        jdbc.sql("REPLACE INTO sessions (id, user_id, active_at, session) VALUES (?, ?, ?, ?)")
                .param(session.getId())
                .param(session.getUserId())
                .param(now.toEpochMilli())
                .param(Json.MAPPER.writeValueAsBytes(session))
                .update();
        return session;
    }

    private long oldest() {
        return clock.instant().minus(LIFETIME).toEpochMilli();
    }

    private static Session read(ResultSet row, int number) throws SQLException {
        return Json.MAPPER.readValue(row.getBytes("session"), Session.class);
    }
}
