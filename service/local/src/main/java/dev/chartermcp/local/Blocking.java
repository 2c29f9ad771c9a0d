package dev.chartermcp.local;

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
}
