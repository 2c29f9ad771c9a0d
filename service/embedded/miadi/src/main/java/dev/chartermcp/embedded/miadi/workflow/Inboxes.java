package dev.chartermcp.embedded.miadi.workflow;

import dev.chartermcp.api.miadi.model.AgentEvent;
import dev.chartermcp.api.miadi.model.AgentEvents;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.storage.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each agent's subscription, and the events that wait for it. */
@Component
public final class Inboxes {
    private static final Duration RETENTION = Duration.ofDays(7);

    /** A client cuts a longer result short, and what it cut would be lost. */
    private static final int BYTES_PER_FETCH = 30_000;

    public record Subscriber(String id, @Nullable String callbackUrl) {}

    private record Waiting(long position, int size) {}

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;

    Inboxes(Database database, Clock clock) {
        this.database = database;
        this.jdbc = database.jdbc();
        this.clock = clock;
    }

    /** Events that already wait for the agent stay. */
    void register(String agentId, List<String> eventTypes, @Nullable String callbackUrl) {
        jdbc.sql("INSERT INTO agents (id, event_types, callback_url) VALUES (:id, :types, :url)"
                        + " ON CONFLICT DO UPDATE SET event_types = :types, callback_url = :url")
                .param("id", agentId)
                .param("types", Json.MAPPER.writeValueAsString(eventTypes))
                .param("url", callbackUrl)
                .update();
    }

    /** Queues the event for every agent that subscribed to one of {@code types}, and returns those to whom it is new. */
    public List<Subscriber> deliver(String eventId, List<String> types, AgentEvent event) {
        byte[] json = Json.MAPPER.writeValueAsBytes(event);
        return database.transaction(() -> {
            forgetOld();
            List<Subscriber> subscribers = jdbc.sql(
                            "SELECT id, callback_url FROM agents"
                                    + " WHERE EXISTS (SELECT 1 FROM json_each(event_types) WHERE value IN (:types))"
                                    + " AND NOT EXISTS (SELECT 1 FROM events WHERE agent_id = agents.id AND event_id = :eventId)")
                    .param("types", types)
                    .param("eventId", eventId)
                    .query((row, number) -> new Subscriber(row.getString("id"), row.getString("callback_url")))
                    .list();
            subscribers.forEach(
                    agent -> jdbc.sql("INSERT INTO events (agent_id, event_id, received_at, event) VALUES (?, ?, ?, ?)")
                            .params(agent.id(), eventId, clock.millis(), json)
                            .update());
            return subscribers;
        });
    }

    /** Hands over the oldest events: as many as fit in a result, and at least one. */
    AgentEvents take(String agentId) {
        return database.transaction(() -> {
            if (jdbc.sql("SELECT 1 FROM agents WHERE id = ?")
                    .param(agentId)
                    .query()
                    .listOfRows()
                    .isEmpty()) {
                throw ApiException.notFound("Agent");
            }
            forgetOld();
            List<Waiting> waiting = jdbc.sql("SELECT position, length(event) FROM events"
                            + " WHERE agent_id = ? AND event IS NOT NULL ORDER BY position")
                    .param(agentId)
                    .query((row, number) -> new Waiting(row.getLong(1), row.getInt(2)))
                    .list();
            List<AgentEvent> events = new ArrayList<>();
            int room = BYTES_PER_FETCH;
            for (Waiting next : waiting) {
                room -= next.size();
                if (room < 0 && !events.isEmpty()) {
                    break;
                }
                events.add(remove(next.position()));
            }
            return new AgentEvents()
                    .agentId(agentId)
                    .events(events)
                    .count(events.size())
                    .remaining(waiting.size() - events.size());
        });
    }

    private AgentEvent remove(long position) {
        AgentEvent event = jdbc.sql("SELECT event FROM events WHERE position = ?")
                .param(position)
                .query((row, number) -> Json.MAPPER.readValue(row.getBytes(1), AgentEvent.class))
                .single();
        jdbc.sql("UPDATE events SET event = NULL WHERE position = ?")
                .param(position)
                .update();
        return event;
    }

    private void forgetOld() {
        jdbc.sql("DELETE FROM events WHERE received_at <= ?")
                .param(clock.instant().minus(RETENTION).toEpochMilli())
                .update();
    }
}
