package dev.chartermcp.core.backend;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * One access token for all the calls to a backend, or all of one user's. It is renewed before it expires, while calls go on with the old one, and
 * calls that find none wait for the same fetch. Nothing here blocks.
 */
public final class SharedToken {
    private static final Duration EARLY = Duration.ofMinutes(1);
    private static final Duration SLACK = Duration.ofSeconds(5);
    private static final int REMEMBERED = 16;

    /** What an authorization server gave. */
    public record Issued(String token, Duration lifetime) {
        @Override
        public String toString() {
            return "Issued for " + lifetime;
        }
    }

    private final Mono<Issued> fetch;
    private final LongSupplier nanoTime;
    private @Nullable String token;
    private long renewAt;
    private long usableUntil;
    private @Nullable CompletableFuture<String> fetching;
    private volatile List<String> lately = List.of();

    public SharedToken(Mono<Issued> fetch, LongSupplier nanoTime) {
        this.fetch = fetch;
        this.nanoTime = nanoTime;
    }

    /** What a token endpoint's reply says of it. Some send the number as a string. */
    public static Optional<Duration> lifetimeIn(JsonNode reply) {
        return Optional.of(reply.path("expires_in").asString(""))
                .filter(seconds -> seconds.matches("\\d{1,9}(\\.\\d*)?"))
                .map(seconds -> Duration.ofSeconds((long) Double.parseDouble(seconds)));
    }

    /** How long after it was asked for a token is renewed. */
    public static Duration renewAfter(Duration lifetime) {
        return lifetime.minus(ObjectUtils.min(EARLY, lifetime.dividedBy(2)));
    }

    /** How long it is still sent, which leaves the request time to arrive. */
    public static Duration usableFor(Duration lifetime) {
        return lifetime.minus(ObjectUtils.min(SLACK, lifetime.dividedBy(10)));
    }

    /** A backend that answers 401 has done nothing, so a request that had an earlier token is sent once more with a new one. */
    Mono<BackendReply> send(Function<String, Mono<BackendReply>> request) {
        return Mono.defer(() -> {
            String earlier = usable();
            if (earlier == null) {
                return get().flatMap(fresh -> sendWith(fresh, request));
            }
            return sendWith(earlier, request).flatMap(reply -> {
                if (reply.status() != 401) {
                    return Mono.just(reply);
                }
                reply.account().close();
                return get().flatMap(fresh -> sendWith(fresh, request));
            });
        });
    }

    /** A caller that cancels leaves the fetch to the others. */
    public Mono<String> get() {
        return Mono.defer(() -> Mono.fromFuture(usableOrNext(), /* suppressCancel= */ true));
    }

    /** Only if it is still the one in use, so that many refusals of one token lead to one fetch. */
    public synchronized void drop(String refused) {
        if (refused.equals(token)) {
            token = null;
        }
    }

    /** The last few tokens, which a backend may still echo. The list is the same one until there is a new token. */
    List<String> lately() {
        return lately;
    }

    private Mono<BackendReply> sendWith(String sent, Function<String, Mono<BackendReply>> request) {
        return request.apply(sent).doOnNext(reply -> {
            if (reply.status() == 401) {
                drop(sent);
            }
        });
    }

    private synchronized CompletableFuture<String> usableOrNext() {
        String usable = usable();
        return usable == null ? next() : CompletableFuture.completedFuture(usable);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A renewal that fails is logged, and the old token serves on.
    private synchronized @Nullable String usable() {
        long now = nanoTime.getAsLong();
        if (token == null || now - usableUntil >= 0) {
            return null;
        }
        if (now - renewAt >= 0) {
            // The next try, should this one fail.
            renewAt = now + (usableUntil - now) / 2;
            next();
        }
        return token;
    }

    private CompletableFuture<String> next() {
        if (fetching != null) {
            return fetching;
        }
        var outcome = new CompletableFuture<String>();
        fetching = outcome;
        long asked = nanoTime.getAsLong();
        fetch.subscribe(
                issued -> {
                    settle(issued, asked);
                    outcome.complete(issued.token());
                },
                failure -> {
                    settle(null, asked);
                    outcome.completeExceptionally(failure);
                });
        return outcome;
    }

    private synchronized void settle(@Nullable Issued issued, long asked) {
        fetching = null;
        if (issued != null) {
            token = issued.token();
            renewAt = asked + renewAfter(issued.lifetime()).toNanos();
            usableUntil = asked + usableFor(issued.lifetime()).toNanos();
            lately = Stream.concat(Stream.of(issued.token()), lately.stream())
                    .distinct()
                    .limit(REMEMBERED)
                    .toList();
        }
    }
}
