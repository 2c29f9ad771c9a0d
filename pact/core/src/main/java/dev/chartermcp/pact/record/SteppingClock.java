package dev.chartermcp.pact.record;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;

/** A running clock that is put ahead between calls, so that none finds a key or a user that another had checked. */
final class SteppingClock extends Clock {
    private static final Duration STEP = Duration.ofMinutes(10);

    private final AtomicLong steps;
    private final ZoneId zone;

    SteppingClock() {
        this(new AtomicLong(), ZoneOffset.UTC);
    }

    private SteppingClock(AtomicLong steps, ZoneId zone) {
        this.steps = steps;
        this.zone = zone;
    }

    void step() {
        steps.incrementAndGet();
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(STEP.multipliedBy(steps.get()));
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new SteppingClock(steps, other);
    }
}
