package dev.chartermcp.server.ignitionrag.revisions;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/** Runs the work for one key one piece at a time, in the order it arrived. No thread waits. */
final class Turns<K> {
    private final ConcurrentMap<K, Mono<Void>> lastInLine = new ConcurrentHashMap<>();

    <T> Mono<T> take(K key, Mono<T> work) {
        return Mono.defer(() -> {
            Sinks.Empty<Void> finished = Sinks.empty();
            Mono<Void> mine = finished.asMono();
            Mono<Void> ahead = requireNonNullElse(lastInLine.put(key, mine), Mono.empty());
            // Work that is cancelled while it waits passes its turn on only once it has come. The change of thread
            // keeps a long line of such work from unwinding on one stack.
            Mono<Void> passOn = ahead.publishOn(Schedulers.parallel()).doOnTerminate(() -> {
                lastInLine.remove(key, mine);
                finished.tryEmitEmpty();
            });
            return ahead.then(work).doFinally(signal -> passOn.subscribe());
        });
    }
}
