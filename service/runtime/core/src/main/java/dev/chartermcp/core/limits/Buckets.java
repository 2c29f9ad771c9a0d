package dev.chartermcp.core.limits;

import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.LimitSettings;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** Token buckets by name. */
public interface Buckets {
    /** Takes a token. Gives zero if there was one, and otherwise how long until there is. */
    Mono<Duration> take(String name, LimitSettings.Limit limit);

    /** What taking that many tokens would give, without taking any. They are at most the limit. */
    Mono<Duration> peek(String name, LimitSettings.Limit limit, int tokens);

    /** Takes a token, or fails with a {@link RequestRefusedException} which says that {@code what} is limited. */
    default Mono<Void> require(String name, LimitSettings.Limit limit, String what) {
        return take(name, limit).flatMap(wait -> refuseIfAny(wait, limit, what));
    }

    /** Like {@link #require}, for a caller who is about to subscribe: the token may be taken at once. */
    default Mono<Void> requireNow(String name, LimitSettings.Limit limit, String what) {
        return require(name, limit, what);
    }

    /** Like {@link #require}, without taking. */
    default Mono<Void> requireLeft(String name, LimitSettings.Limit limit, String what) {
        return peek(name, limit, 1).flatMap(wait -> refuseIfAny(wait, limit, what));
    }

    /** Fails unless {@code wait} is zero. */
    static Mono<Void> refuseIfAny(Duration wait, LimitSettings.Limit limit, String what) {
        return wait.isZero()
                ? Mono.empty()
                : Mono.error(RequestRefusedException.rateLimited(
                        "The limit is %d %s in %d s."
                                .formatted(
                                        limit.requests(), what, limit.window().toSeconds()),
                        wait));
    }
}
