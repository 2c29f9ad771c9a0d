package dev.chartermcp.embedded;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * Runs blocking work off the event loop. Work that has begun is finished even if the caller hangs up: Reactor's own
 * schedulers would interrupt it, and an interrupt closes the files that Lucene is writing.
 */
public final class Blocking {
    private static final Executor THREADS = Executors.newCachedThreadPool(Daemons.named("backend-"));

    private Blocking() {}

    public static <T> Mono<T> call(Supplier<T> work) {
        return Mono.fromFuture(() -> CompletableFuture.supplyAsync(work, THREADS), true);
    }

    public static Mono<Void> run(Runnable work) {
        return Mono.fromFuture(() -> CompletableFuture.runAsync(work, THREADS), true);
    }

    /** Begins work that outlives its request. */
    public static void start(Runnable work) {
        run(work).subscribe();
    }

    /** For a thread that may be interrupted, as a run's is when it is cancelled. That ends the wait, but not the work. */
    public static <T> T shielded(Supplier<T> work) {
        return requireNonNull(call(work).block());
    }
}
