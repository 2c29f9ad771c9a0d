package dev.chartermcp.core.backend;

import java.time.Duration;

/** Stray bytes that come late look like the next reply, so a backend that sent some gets a connection for each request. */
final class StrayBytes {
    private static final Duration REMEMBERED = Duration.ofMinutes(1);

    private volatile long forgottenAt = System.nanoTime();

    void note() {
        forgottenAt = System.nanoTime() + REMEMBERED.toNanos();
    }

    boolean cameLately() {
        return System.nanoTime() - forgottenAt < 0;
    }
}
