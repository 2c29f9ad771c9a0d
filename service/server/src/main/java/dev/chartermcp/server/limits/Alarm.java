package dev.chartermcp.server.limits;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends work that takes too long. Nearly every alarm is cancelled, which a timer wheel does without lock or wake-up. */
public final class Alarm {
    private static final HashedWheelTimer WHEEL =
            new HashedWheelTimer(new DefaultThreadFactory("charter-alarms", true));

    static {
        WHEEL.start();
    }

    private final Timeout timeout;
    private volatile @Nullable Runnable action;

    /** Runs {@code action} on the wheel's thread, up to 100 ms after {@code time} has passed. */
    public Alarm(Duration time, Runnable action) {
        this.action = action;
        timeout = WHEEL.newTimeout(due -> ring(), time.toNanos(), TimeUnit.NANOSECONDS);
    }

    public void cancel() {
        // The wheel holds a cancelled entry until its next tick, which must not keep a whole call alive.
        action = null;
        timeout.cancel();
    }

    private void ring() {
        Runnable due = action;
        if (due != null) {
            due.run();
        }
    }
}
