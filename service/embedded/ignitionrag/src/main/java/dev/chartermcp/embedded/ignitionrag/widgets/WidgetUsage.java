package dev.chartermcp.embedded.ignitionrag.widgets;

import dev.chartermcp.api.ignitionrag.model.WidgetAnalytics;
import dev.chartermcp.api.ignitionrag.model.WidgetDay;
import dev.chartermcp.embedded.Timestamps;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the questions that widgets answered, and no others. */
@Component
final class WidgetUsage {
    private final JdbcClient jdbc;
    private final Clock clock;

    WidgetUsage(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Does nothing if the widget was deleted while it was answering. */
    void answered(String widgetId, String sessionId) {
        jdbc.sql("INSERT INTO widget_messages SELECT id, ?, ? FROM widgets WHERE id = ?")
                .params(sessionId, Timestamps.of(clock.instant()), widgetId)
                .update();
    }

    /** The last {@code days} days in UTC, today included. */
    WidgetAnalytics over(String widgetId, int days) {
        String since = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)
                .minusDays(days - 1L)
                .toString();
        List<WidgetDay> daily = jdbc.sql("""
                        SELECT date(answered_at) AS day, count(DISTINCT session_id), count(*) FROM widget_messages
                        WHERE widget_id = ? AND answered_at >= ? GROUP BY day ORDER BY day""")
                .params(widgetId, since)
                .query((row, number) -> new WidgetDay()
                        .date(row.getString(1))
                        .conversations(row.getInt(2))
                        .messages(row.getInt(3)))
                .list();
        return jdbc.sql("""
                        SELECT count(DISTINCT session_id), count(*),
                               (SELECT max(answered_at) FROM widget_messages WHERE widget_id = :id)
                        FROM widget_messages WHERE widget_id = :id AND answered_at >= :since""")
                .param("id", widgetId)
                .param("since", since)
                .query((row, number) -> new WidgetAnalytics()
                        .conversations(row.getInt(1))
                        .messages(row.getInt(2))
                        .lastUsedAt(row.getString(3)))
                .single()
                .widgetId(widgetId)
                .days(days)
                .daily(daily);
    }
}
