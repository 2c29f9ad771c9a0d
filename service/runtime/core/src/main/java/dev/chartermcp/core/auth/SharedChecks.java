package dev.chartermcp.core.auth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Lets concurrent requests share one check, and keeps its answer only if it was a success. */
public final class SharedChecks {
    private static final int MAX_ENTRIES = 20_000;

    private SharedChecks() {}

    /** A bounded cache whose entries age by {@code clock}. */
    public static Caffeine<Object, Object> cache(Clock clock) {
        return Caffeine.newBuilder()
                .maximumSize(MAX_ENTRIES)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()));
    }

    /** One waiter's leaving does not cancel the check for the others. */
    public static <K, V> Mono<V> once(AsyncCache<K, V> cache, K key, Supplier<Mono<V>> check) {
        CompletableFuture<V> known = cache.getIfPresent(key);
        if (known != null) {
            return known.isDone() && !known.isCompletedExceptionally()
                    ? Mono.just(known.join())
                    : Mono.fromFuture(known, true);
        }
        var mine = new CompletableFuture<V>();
        CompletableFuture<V> shared = cache.asMap().putIfAbsent(key, mine);
        if (shared == null) {
            // The cache learns the outcome before any waiter does, so that the next request never meets a stale one.
            Mono.defer(check)
                    .single()
                    .doOnNext(value -> cache.asMap().replace(key, mine, CompletableFuture.completedFuture(value)))
                    .doOnError(failure -> cache.asMap().remove(key, mine))
                    .subscribe(mine::complete, mine::completeExceptionally);
        }
        return Mono.fromFuture(shared == null ? mine : shared, true);
    }
}
