package dev.chartermcp.spi;

import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * A bean that runs the edits of one thing one at a time, across replicas if they share Redis. A handler that reads,
 * changes and writes back needs it, since two such calls would otherwise overwrite each other.
 */
public interface Turns {
    /**
     * The outcome of {@code edit}, or a {@link ToolException} that says nothing was changed.
     *
     * @param key names the thing, with its catalogue and tenant
     * @param timeLeft until the call's deadline: {@link ToolContext#timeLeft}
     * @param edit reads, then writes through {@link Turn#write}. It is run again if the turn is lost in between
     */
    <T> Mono<T> take(String key, Supplier<Duration> timeLeft, Function<Turn, Mono<T>> edit);

    /** One edit's turn. It lasts until the edit has ended and no write of it is in flight. */
    interface Turn {
        /**
         * Sends {@code write} if the turn is still this edit's. Once sent, it runs to its end even if the call is
         * cancelled, since hanging up would not stop the backend from applying it.
         *
         * @param conditional whether the backend refuses it if the thing has changed since it was read. Only such a
         *     write is sent while Redis is out
         */
        <T> Mono<T> write(Mono<T> write, boolean conditional);
    }
}
