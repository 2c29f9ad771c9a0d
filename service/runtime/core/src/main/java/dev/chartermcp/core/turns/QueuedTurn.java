package dev.chartermcp.core.turns;

import dev.chartermcp.core.backend.Outages;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.Turns;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** One edit's place in the queues of this process and of the replicas. */
final class QueuedTurn implements Turns.Turn {
    /** A write that got no clear answer may still land, on top of whatever the next edit has written by then. */
    static final Duration AFTER_UNKNOWN_OUTCOME = Duration.ofSeconds(5);

    /** Another replica may have written since this edit read. Nothing was sent. */
    static final class LostException extends RuntimeException {
        LostException() {
            super(null, null, false, false);
        }
    }

    private final LocalQueues.Place place;
    private final Ticket ticket;
    private Mono<Void> lastWriteOver = Mono.empty();
    private boolean ended;

    QueuedTurn(LocalQueues.Place place, Ticket ticket) {
        this.place = place;
        this.ticket = ticket;
    }

    @Override
    public <T> Mono<T> write(Mono<T> write, boolean conditional) {
        return ticket.hasKeptTurn()
                .onErrorReturn(conditional)
                .flatMap(kept -> kept ? send(write, conditional) : Mono.error(new LostException()));
    }

    /** An outage is left for {@link #write} to judge, since only the read shows whether the backend has versions. */
    Mono<Void> await() {
        return place.first().then(ticket.awaitTurn().onErrorComplete());
    }

    void end() {
        refuseFurtherWrites()
                .then(ticket.leave())
                .onErrorComplete()
                .doOnTerminate(place.leave())
                .subscribe();
    }

    private synchronized <T> Mono<T> send(Mono<T> write, boolean conditional) {
        if (ended) {
            return Mono.empty();
        }
        Mono<T> uncancellable = write.cache();
        lastWriteOver = uncancellable
                .then()
                .onErrorResume(
                        failure -> !conditional && mayStillLand(failure),
                        unknown -> Mono.delay(AFTER_UNKNOWN_OUTCOME).then())
                .onErrorComplete();
        return uncancellable;
    }

    private synchronized Mono<Void> refuseFurtherWrites() {
        ended = true;
        return lastWriteOver;
    }

    private static boolean mayStillLand(Throwable failure) {
        return failure instanceof ToolException error && error.code().equals(Outages.OUTCOME_UNKNOWN);
    }
}
