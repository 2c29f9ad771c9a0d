package dev.chartermcp.embedded.ignitionrag.triggers;

import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.nodes.types.TriggerScheduleConfig;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.springframework.scheduling.support.CronExpression;

/** The times that a trigger.schedule node names. */
public record Schedule(CronExpression cron, ZoneId zone) {
    private static final int FIELDS_WITHOUT_SECONDS = 5;

    /** Throws an {@link ApiException} if the expression or the time zone cannot be read. */
    public static Schedule of(TriggerScheduleConfig config) {
        String cron = config.getCron().strip().replaceAll("\\s+", " ");
        try {
            return new Schedule(
                    CronExpression.parse(cron.split(" ", -1).length == FIELDS_WITHOUT_SECONDS ? "0 " + cron : cron),
                    ZoneId.of(config.getTimezone().strip()));
        } catch (IllegalArgumentException | DateTimeException malformed) {
            throw NodeFailure.because(
                    "INVALID_SCHEDULE", "The schedule cannot be read: %s.".formatted(malformed.getMessage()));
        }
    }

    /** Whether one of its times is later than {@code after} and no later than {@code upTo}. */
    boolean dueBetween(Instant after, Instant upTo) {
        ZonedDateTime next = cron.next(after.atZone(zone));
        return next != null && !next.toInstant().isAfter(upTo);
    }
}
