package dev.chartermcp.server.tools;

import static java.util.Objects.requireNonNull;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import reactor.core.publisher.Mono;

/** When a call is given up. Nearly every one is cancelled long before, which a timer wheel does without lock or wake-up. */
final class Deadline {
    /** Clients give up near 60 s; an answer is promised within 50. */
    static final Duration OF_A_CALL = Duration.ofSeconds(48);

    private static final HashedWheelTimer WHEEL =
            new HashedWheelTimer(new DefaultThreadFactory("charter-deadlines", true));

    static {
        WHEEL.start();
    }

    private Deadline() {}

    /** Emits once {@code time} has passed, give or take 100 ms. */
    static Mono<Duration> after(Duration time) {
        return Mono.create(sink -> {
            // The wheel holds a cancelled entry until its next tick, which must not keep the whole call alive.
            var waiting = new AtomicReference<>(Optional.of(sink));
            Timeout timeout = WHEEL.newTimeout(
                    due -> requireNonNull(waiting.get()).ifPresent(call -> call.success(time)),
                    time.toNanos(),
                    TimeUnit.NANOSECONDS);
            sink.onCancel(() -> {
                waiting.set(Optional.empty());
                timeout.cancel();
            });
        });
    }
}
