package dev.chartermcp.embedded.ignitionrag.triggers;

import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.nodes.types.TriggerScheduleConfig;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.scheduling.support.CronExpression;

/** The times that a trigger.schedule node names. */
public record Schedule(CronExpression cron, ZoneId zone) {
    private static final int FIELDS_WITHOUT_SECONDS = 5;
    private static final Pattern NAMED_HOURS = Pattern.compile("\\S+ \\S+ \\d");
    private static final Duration LONGEST_CLOCK_CHANGE = Duration.ofHours(2);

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

    /** Throws an {@link ApiException} if it names a day that does not exist, such as 30 February. */
    public void requireATimeAfter(Instant now) {
        if (cron.next(now.atZone(zone)) == null) {
            throw NodeFailure.because("SCHEDULE_NEVER_FIRES", "No date matches the schedule, so it never fires.");
        }
    }

    /** Whether one of its times is later than {@code after} and no later than {@code upTo}. */
    boolean dueBetween(Instant after, Instant upTo) {
        if (!NAMED_HOURS.matcher(cron.toString()).lookingAt()) {
            ZonedDateTime next = cron.next(after.atZone(zone));
            return next != null && !next.toInstant().isAfter(upTo);
        }
        // By the wall clock, since Spring skips a time that a change of the clocks leaves out, and repeats one that it
        // repeats.
        ZoneOffset earlier = zone.getRules().getOffset(after.minus(LONGEST_CLOCK_CHANGE));
        LocalDateTime from =
                Collections.min(List.of(LocalDateTime.ofInstant(after, zone), LocalDateTime.ofInstant(after, earlier)));
        return Stream.iterate(cron.next(from), Objects::nonNull, cron::next)
                .map(time -> time.atZone(zone).toInstant())
                .takeWhile(time -> !time.isAfter(upTo))
                .anyMatch(after::isBefore);
    }
}
