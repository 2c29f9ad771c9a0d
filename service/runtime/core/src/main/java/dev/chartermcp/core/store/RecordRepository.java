package dev.chartermcp.core.store;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.request.RequestRefusedException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One kind of record in the {@link Store}. If the store is out, every method fails with a 503 {@link RequestRefusedException}. */
public final class RecordRepository<T> {
    private static final Logger log = LoggerFactory.getLogger(RecordRepository.class);

    private final Store store;
    private final String kind;
    private final Class<T> type;

    public RecordRepository(Store store, String kind, Class<T> type) {
        this.store = store;
        this.kind = kind;
        this.type = type;
    }

    public Mono<T> get(String id) {
        return blocking(() -> store.get(kind, id)).flatMap(Mono::justOrEmpty).map(this::read);
    }

    /** Keeps {@code value} unless the id is taken, and gives what is then kept. */
    public Mono<T> add(String id, T value, @Nullable Duration lifetime) {
        return blocking(() -> store.replace(kind, id, null, Json.MAPPER.writeValueAsString(value), lifetime))
                .flatMap(added -> added ? Mono.just(value) : get(id));
    }

    /**
     * Like {@link #add}, for records that strangers can cause. Past {@code most}, the sender with the most records loses
     * its oldest: a flood then displaces its own, where refusing the newest would shut everyone else out.
     */
    public Mono<T> addFor(String sender, int most, String id, T value, Duration lifetime) {
        return blocking(() -> store.addFor(sender, most, kind, id, Json.MAPPER.writeValueAsString(value), lifetime))
                .flatMap(added -> added ? Mono.just(value) : get(id));
    }

    /** Changes a record without losing a change made meanwhile, so {@code change} may run twice. Empty if there is none. */
    public Mono<T> update(String id, UnaryOperator<T> change, @Nullable Duration lifetime) {
        return updateIf(id, any -> true, change, lifetime);
    }

    /** Keeps {@code value} in place of any other. */
    public Mono<T> put(String id, T value, @Nullable Duration lifetime) {
        return update(id, earlier -> value, lifetime)
                .switchIfEmpty(Mono.defer(() -> blocking(
                                () -> store.replace(kind, id, null, Json.MAPPER.writeValueAsString(value), lifetime))
                        .flatMap(added -> added ? Mono.just(value) : put(id, value, lifetime))));
    }

    /** Like {@link #update}, but empty, with nothing written, unless the record is {@code expected} at that moment. */
    public Mono<T> updateIf(String id, Predicate<T> expected, UnaryOperator<T> change, @Nullable Duration lifetime) {
        return blocking(() -> store.get(kind, id)).flatMap(Mono::justOrEmpty).flatMap(before -> {
            T found = read(before);
            if (!expected.test(found)) {
                return Mono.empty();
            }
            T after = change.apply(found);
            return blocking(() -> store.replace(kind, id, before, Json.MAPPER.writeValueAsString(after), lifetime))
                    .flatMap(replaced -> replaced ? Mono.just(after) : updateIf(id, expected, change, lifetime));
        });
    }

    /** Removes a record and gives it. Of two who try at once, one gets it. */
    public Mono<T> take(String id) {
        return blocking(() -> store.take(kind, id)).flatMap(Mono::justOrEmpty).map(this::read);
    }

    public Flux<Map.Entry<String, T>> all() {
        return blocking(() -> store.all(kind))
                .flatMapIterable(Map::entrySet)
                .map(entry -> Map.entry(entry.getKey(), read(entry.getValue())));
    }

    private T read(String json) {
        return Json.MAPPER.readValue(json, type);
    }

    private static <R> Mono<R> blocking(Callable<R> work) {
        return Mono.fromCallable(work).subscribeOn(Schedulers.boundedElastic()).onErrorMap(outage -> {
            log.warn("The server's store failed: {}", outage.toString());
            return RequestRefusedException.unavailable(
                    "The server cannot reach its store just now. Your credential may well be valid.");
        });
    }
}
