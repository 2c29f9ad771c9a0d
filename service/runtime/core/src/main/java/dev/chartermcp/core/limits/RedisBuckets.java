package dev.chartermcp.core.limits;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.store.Redis;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.AsyncBucketProxy;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce;
import io.lettuce.core.api.StatefulRedisConnection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Buckets that replicas share. While Redis is out each replica counts for itself, rather than refuse everyone. */
public final class RedisBuckets implements Buckets, AutoCloseable {

    private record Handle(StatefulRedisConnection<String, byte[]> connection, String name, LimitSettings.Limit limit) {}

    private final Redis redis;
    private final Runnable onFallback;
    private final Buckets local = new LocalBuckets();

    /** Requests that share a proxy go to Redis as one batch, instead of each undoing the others' compare-and-swap. */
    private final Cache<Handle, AsyncBucketProxy> proxies = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    /** Closing the buckets closes {@code redis}. */
    public RedisBuckets(Redis redis, Runnable onFallback) {
        this.redis = redis;
        this.onFallback = onFallback;
    }

    @Override
    public Mono<Duration> take(String name, LimitSettings.Limit limit) {
        return ask(
                        name,
                        limit,
                        bucket -> bucket.tryConsumeAndReturnRemaining(1)
                                .thenApply(probe -> probe.getNanosToWaitForRefill()))
                .onErrorResume(outage -> local.take(name, limit));
    }

    @Override
    public Mono<Duration> peek(String name, LimitSettings.Limit limit, int tokens) {
        return ask(
                        name,
                        limit,
                        bucket -> bucket.estimateAbilityToConsume(tokens)
                                .thenApply(probe -> probe.getNanosToWaitForRefill()))
                .onErrorResume(outage -> local.peek(name, limit, tokens));
    }

    @Override
    public void close() {
        redis.close();
    }

    private Mono<Duration> ask(
            String name, LimitSettings.Limit limit, Function<AsyncBucketProxy, CompletableFuture<Long>> nanosToWait) {
        return redis.use(connection ->
                        nanosToWait.apply(proxies.get(new Handle(connection, name, limit), RedisBuckets::proxy)))
                .map(Duration::ofNanos)
                .doOnError(outage -> onFallback.run());
    }

    /** A stored bucket keeps the limit that it was made with, so the limit is part of its key. */
    private static AsyncBucketProxy proxy(Handle handle) {
        LimitSettings.Limit limit = handle.limit();
        return Bucket4jLettuce.casBasedBuilder(handle.connection())
                .expirationAfterWrite(
                        ExpirationAfterWriteStrategy.basedOnTimeForRefillingBucketUpToMax(Duration.ofSeconds(1)))
                .build()
                .asAsync()
                .builder()
                .withOptimization(Optimizations.batching())
                .build(
                        "charter:limit:%d/%d:%s"
                                .formatted(limit.requests(), limit.window().toMillis(), handle.name()),
                        BucketConfiguration.builder()
                                .addLimit(LocalBuckets.bandwidth(limit))
                                .build());
    }
}
