package dev.chartermcp.core.limits;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.chartermcp.core.settings.LimitSettings;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** Buckets in this process's memory. */
public final class LocalBuckets implements Buckets {
    private final Cache<String, Bucket> buckets =
            Caffeine.newBuilder().maximumSize(50_000).build();

    @Override
    public Mono<Duration> take(String name, LimitSettings.Limit limit) {
        return Mono.fromSupplier(() -> takeNow(name, limit));
    }

    @Override
    public Mono<Void> requireNow(String name, LimitSettings.Limit limit, String what) {
        return Buckets.refuseIfAny(takeNow(name, limit), limit, what);
    }

    @Override
    public Mono<Duration> peek(String name, LimitSettings.Limit limit, int tokens) {
        return Mono.fromSupplier(() -> buckets.getIfPresent(name))
                .map(bucket ->
                        Duration.ofNanos(bucket.estimateAbilityToConsume(tokens).getNanosToWaitForRefill()))
                .defaultIfEmpty(Duration.ZERO);
    }

    /** Refilled all at once, so that "100 a minute" admits 100 in that minute, not a burst and a refill besides. */
    static Bandwidth bandwidth(LimitSettings.Limit limit) {
        return Bandwidth.builder()
                .capacity(limit.requests())
                .refillIntervally(limit.requests(), limit.window())
                .build();
    }

    private Duration takeNow(String name, LimitSettings.Limit limit) {
        return Duration.ofNanos(
                bucket(name, limit).tryConsumeAndReturnRemaining(1).getNanosToWaitForRefill());
    }

    private Bucket bucket(String name, LimitSettings.Limit limit) {
        return requireNonNull(buckets.get(
                name, absent -> Bucket.builder().addLimit(bandwidth(limit)).build()));
    }
}
