package dev.chartermcp.common.net;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.internal.ThreadExecutorMap;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Ends work that takes too long. Every call sets three timers and nearly all are cancelled, which an event loop does
 * without lock or wake-up. {@link #run} is one subscriber where Reactor's operators would be six.
 */
public final class Timeouts {

    private Timeouts() {}

    /** Runs {@code action} once {@code time} has passed, unless it is disposed of. It must not block. */
    public static Disposable after(Duration time, Runnable action) {
        EventExecutor loop = ThreadExecutorMap.currentExecutor();
        if (loop == null) {
            return Schedulers.parallel().schedule(action, time.toNanos(), TimeUnit.NANOSECONDS);
        }
        Future<?> timer = loop.schedule(action, time.toNanos(), TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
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
