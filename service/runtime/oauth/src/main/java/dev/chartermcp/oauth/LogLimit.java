package dev.chartermcp.oauth;

import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps what strangers can cause from flooding the log: in a minute, no line twice and few lines of one kind. */
public final class LogLimit {
    static final int MAX_LINES = 20;
    private static final long WINDOW_MILLIS = 60_000;

    private final Clock clock;
    private final Map<String, Set<String>> written = new HashMap<>();
    private long windowStart;

    public LogLimit(Clock clock) {
        this.clock = clock;
    }

    /** Whether to write this line. {@code kind} must be one of a fixed few. */
    public synchronized boolean admits(String kind, String line) {
        long now = clock.millis();
        if (Math.abs(now - windowStart) >= WINDOW_MILLIS) {
            windowStart = now;
            written.clear();
        }
        Set<String> lines = written.computeIfAbsent(kind, absent -> new HashSet<>());
        return lines.size() < MAX_LINES && lines.add(line);
    }
}
