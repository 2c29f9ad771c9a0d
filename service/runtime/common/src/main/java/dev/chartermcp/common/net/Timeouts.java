package dev.chartermcp.common.net;

import static java.util.Objects.requireNonNull;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Ends work that takes too long. Nearly every timer is cancelled, which a timer wheel does without lock or wake-up. */
public final class Timeouts {
    private static final HashedWheelTimer WHEEL =
            new HashedWheelTimer(new DefaultThreadFactory("charter-timeouts", true));

    static {
        WHEEL.start();
    }

    private Timeouts() {}

    /** {@code work}, unless {@code time} passes first. The failure then comes on the wheel's thread, up to 100 ms late. */
    public static <T> Mono<T> within(Duration time, Mono<T> work, Supplier<? extends Throwable> failure) {
        return work.or(onceDue(time, sink -> sink.error(failure.get())));
    }

    /** Completes once {@code time} has passed, on the wheel's thread. */
    public static Mono<Void> after(Duration time) {
        return onceDue(time, MonoSink::success);
    }

    private static <T> Mono<T> onceDue(Duration time, Consumer<MonoSink<T>> action) {
        return Mono.create(sink -> {
            // The wheel holds a cancelled entry until its next tick, which must not keep a whole call alive.
            var waiting = new AtomicReference<Runnable>(() -> action.accept(sink));
            Timeout timeout =
                    WHEEL.newTimeout(due -> requireNonNull(waiting.get()).run(), time.toNanos(), TimeUnit.NANOSECONDS);
            sink.onCancel(() -> {
                waiting.set(() -> {});
                timeout.cancel();
            });
        });
    }
}
