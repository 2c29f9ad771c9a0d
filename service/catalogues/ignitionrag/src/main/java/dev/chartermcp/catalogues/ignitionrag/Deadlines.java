package dev.chartermcp.catalogues.ignitionrag;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** For tools that answer with what they have rather than time out. */
public final class Deadlines {
    private static final Duration FOR_ANSWERING = Duration.ofSeconds(2);

    private Deadlines() {}

    /** How long a tool may still wait. A short deadline is shared between waiting and answering. */
    public static Duration usable(ToolContext context) {
        Duration left = context.timeLeft();
        return Collections.max(List.of(left.minus(FOR_ANSWERING), left.dividedBy(2), Duration.ZERO));
    }

    /** The latest reading after at most {@code waitSeconds}. The first is always waited for, so that there is one to give. */
    public static <T> Mono<T> latestWithin(@Nullable Integer waitSeconds, ToolContext context, Flux<T> readings) {
        Duration asked = Duration.ofSeconds(requireNonNullElse(waitSeconds, 0));
        return readings.switchOnFirst((first, all) -> {
                    Duration wait = Collections.min(List.of(asked, usable(context)));
                    return wait.isZero() ? all.take(1) : all.take(wait);
                })
                .last();
    }
}
