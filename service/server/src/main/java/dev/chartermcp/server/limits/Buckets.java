package dev.chartermcp.server.limits;

import dev.chartermcp.server.settings.LimitSettings;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** Token buckets by name. */
public interface Buckets {
    /** Takes a token. Gives zero if there was one, and otherwise how long until there is. */
    Mono<Duration> take(String name, LimitSettings.Limit limit);

    /** What {@link #take} would give, without taking. */
    Mono<Duration> peek(String name, LimitSettings.Limit limit);
}
