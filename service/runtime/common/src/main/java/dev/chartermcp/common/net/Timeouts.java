package dev.chartermcp.common.net;

import static java.util.Objects.requireNonNull;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Ends work that takes too long. Every call sets three timers and nearly all are cancelled, which a timer wheel does
 * without lock or wake-up. {@link #run} is one subscriber where Reactor's operators would be six.
 */
public final class Timeouts {
    private static final HashedWheelTimer WHEEL =
            new HashedWheelTimer(new DefaultThreadFactory("charter-timeouts", true));

    static {
        WHEEL.start();
    }

    private Timeouts() {}

    /** Runs {@code action} on the wheel's thread once {@code time} has passed, up to 100 ms late, unless it is disposed of. */
    public static Disposable after(Duration time, Runnable action) {
        // The wheel holds a cancelled entry until its next tick, which must not keep a whole call alive.
        var waiting = new AtomicReference<>(action);
        Timeout timeout =
                WHEEL.newTimeout(due -> requireNonNull(waiting.get()).run(), time.toNanos(), TimeUnit.NANOSECONDS);
        return () -> {
            waiting.set(() -> {});
            timeout.cancel();
        };
    }

    /**
     * Subscribes to {@code work}, which gives one value. Unless the result is disposed of first, exactly one of the two
     * consumers then hears: of the value once the work has ended, or of its failure, or of a {@link DeadlineException}
     * once the work has been cancelled for taking longer than {@code time}. Neither may throw.
     */
    public static <T> Disposable run(
            Publisher<T> work, Duration time, ContextView context, Consumer<T> onValue, Consumer<Throwable> onFailure) {
        var outcome = new Outcome<>(Context.of(context), onValue, onFailure);
        outcome.timer = after(time, outcome::timeOut);
        work.subscribe(outcome);
        return outcome;
    }

    /** Says that the time has passed, and not that the work itself met a timeout. */
    public static final class DeadlineException extends TimeoutException {
        private DeadlineException() {}
    }

    private static final class Outcome<T> extends BaseSubscriber<T> {
        private final AtomicBoolean told = new AtomicBoolean();
        private final Context context;
        private final Consumer<T> onValue;
        private final Consumer<Throwable> onFailure;
        private volatile Disposable timer = () -> {};
        private @Nullable T value;

        Outcome(Context context, Consumer<T> onValue, Consumer<Throwable> onFailure) {
            this.context = context;
            this.onValue = onValue;
            this.onFailure = onFailure;
        }

        @Override
        public Context currentContext() {
            return context;
        }

        @Override
        protected void hookOnNext(T only) {
            value = only;
        }

        @Override
        protected void hookOnComplete() {
            if (value == null) {
                hookOnError(new NoSuchElementException("The work ended without a value"));
            } else if (isFirstToTell()) {
                onValue.accept(value);
            }
        }

        @Override
        protected void hookOnError(Throwable failure) {
            if (isFirstToTell()) {
                onFailure.accept(failure);
            }
        }

        @Override
        protected void hookOnCancel() {
            isFirstToTell();
        }

        void timeOut() {
            if (isFirstToTell()) {
                dispose();
                onFailure.accept(new DeadlineException());
            }
        }

        private boolean isFirstToTell() {
            timer.dispose();
            return !told.getAndSet(true);
        }
    }
}
