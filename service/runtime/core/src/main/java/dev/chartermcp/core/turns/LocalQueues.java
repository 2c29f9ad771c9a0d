package dev.chartermcp.core.turns;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/** This process's queue for each key, in order of arrival. No thread waits. */
final class LocalQueues {

    /** {@code first} completes when all who were ahead have left. {@code leave} must be run once, even before that. */
    record Place(Mono<Void> first, Runnable leave) {}

    private final ConcurrentMap<String, Mono<Void>> lastInLine = new ConcurrentHashMap<>();

    Place join(String key) {
        Sinks.Empty<Void> left = Sinks.empty();
        Mono<Void> mine = left.asMono();
        Mono<Void> ahead = requireNonNullElse(lastInLine.put(key, mine), Mono.empty());
        // One who leaves early passes the turn on only once it has come. The change of thread keeps a long queue of
        // such places from unwinding on one stack.
        Mono<Void> passOn = ahead.publishOn(Schedulers.parallel()).doOnTerminate(() -> {
            lastInLine.remove(key, mine);
            left.tryEmitEmpty();
        });
        return new Place(ahead, passOn::subscribe);
    }
}
