package dev.chartermcp.embedded;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;

/** ISO timestamps that always show milliseconds, so that they sort as text. */
public final class Timestamps {
    private static final DateTimeFormatter MILLISECONDS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

    private Timestamps() {}

    public static String now() {
        return of(Instant.now());
    }

    public static String of(Instant instant) {
        return MILLISECONDS.format(instant);
    }
}
