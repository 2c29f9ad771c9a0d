package dev.chartermcp.core.turns;

import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.Turns;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Runs the edits of one thing one at a time. They queue within the process, and the first of them queues with the other
 * replicas, so replicas alternate however many edits each has waiting.
 */
@Component
final class QueuedTurns implements Turns {
    /** An edit does not begin with less time than this, so that it is refused cleanly rather than cut off mid-write. */
    static final Duration TIME_TO_EDIT = Duration.ofSeconds(8);

    /** The pauses ride out a reconnection. They are spent outside the queue, so that they do not add up. */
    private static final Retry WHEN_LOST = Retry.fixedDelay(3, Duration.ofSeconds(1))
            .filter(QueuedTurn.LostException.class::isInstance)
            .onRetryExhaustedThrow((retry, signal) -> unavailable());

    private final LocalQueues local = new LocalQueues();
    private final Function<String, Ticket> tickets;

    @Autowired
    QueuedTurns(Store store) {
        this(key ->
                store.redis().<Ticket>map(redis -> new RedisTicket(redis, key)).orElse(Ticket.ALONE));
    }

    QueuedTurns(Function<String, Ticket> tickets) {
        this.tickets = tickets;
    }

    @Override
    public <T> Mono<T> take(String key, Supplier<Duration> timeLeft, Function<Turn, Mono<T>> edit) {
        return Mono.using(
                        () -> new QueuedTurn(local.join(key), tickets.apply(key)),
                        turn -> turn.await()
                                .timeout(timeLeft.get().minus(TIME_TO_EDIT), Mono.error(QueuedTurns::tooManyAhead))
                                .then(Mono.defer(() -> edit.apply(turn))),
                        QueuedTurn::end)
                .retryWhen(WHEN_LOST);
    }

    private static ToolException unavailable() {
        return new ToolException(
                "STORE_UNAVAILABLE",
                "The server cannot reach its store, without which this edit could overwrite another.",
                "Nothing was changed. Try again shortly.");
    }

    private static ToolException tooManyAhead() {
        return new ToolException(
                "EDIT_CONFLICT",
                "Earlier edits of it took so long that this one did not get its turn.",
                "Nothing was changed. Repeat the edit, with fewer at once.");
    }
}
