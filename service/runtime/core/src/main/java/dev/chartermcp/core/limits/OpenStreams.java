package dev.chartermcp.core.limits;

import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.spi.Caller;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/** Bounds the streams that one caller holds open, and ends them all at shutdown, which would otherwise wait for them. */
@Component
public final class OpenStreams {
    static final int MAX_PER_CALLER = 20;

    private final Map<String, Integer> open = new ConcurrentHashMap<>();
    private final Sinks.One<Boolean> shutdown = Sinks.one();

    /** {@code stream}, or a {@link RequestRefusedException} before its first element if the caller holds too many. */
    public <T> Flux<T> hold(Caller caller, Flux<T> stream) {
        String name = RateLimits.nameOf(caller);
        return Flux.using(
                () -> open.merge(name, 1, Integer::sum),
                count -> count > MAX_PER_CALLER
                        ? Flux.error(RequestRefusedException.rateLimited(
                                "The limit is %d open streams; close one.".formatted(MAX_PER_CALLER),
                                Duration.ofSeconds(30)))
                        : stream.takeUntilOther(shutdown.asMono()),
                count -> open.computeIfPresent(name, (same, held) -> held == 1 ? null : held - 1));
    }

    @EventListener(ContextClosedEvent.class)
    void endAll() {
        shutdown.emitValue(true, Sinks.EmitFailureHandler.FAIL_FAST);
    }
}
