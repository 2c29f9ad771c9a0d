package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.client.MemoryClient;
import dev.chartermcp.api.miadi.model.CollectMemoryRequest;
import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.model.MemoryItem;
import dev.chartermcp.api.miadi.model.MemoryItems;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Reads many keys. A name that is the caller's own hides the shared one. */
final class ValueCollector {
    private static final int KEYS_PER_REQUEST = 1_000;
    private static final int MAX_MEGABYTES = 12;

    private final Spaces spaces;
    private final MemoryClient memory;
    private final MemoryItems result = new MemoryItems();
    private long characters;

    /** For one call. */
    ValueCollector(Spaces spaces) {
        this.spaces = spaces;
        this.memory = spaces.context().backend(MemoryClient.class);
    }

    /** The values of the first {@code limit} names in {@code list} that the caller may read, in that order. */
    Mono<MemoryItems> collect(KeyList list, int limit) {
        List<String> names = KeyLister.keysOf(list);
        result.setTimestamp(list.getTimestamp());
        List<MemoryItem> items = new ArrayList<>();
        return Mono.just(0)
                .expand(done -> {
                    if (done == names.size() || items.size() >= limit) {
                        return Mono.empty();
                    }
                    // The more were left out so far, the more are asked for, so that few requests get past them.
                    int wanted = Math.max(limit - items.size(), done - items.size());
                    int end = Math.min(names.size(), done + Math.min(wanted, KEYS_PER_REQUEST));
                    return batch(names.subList(done, end)).map(found -> {
                        found.stream()
                                .limit(limit - items.size())
                                .map(this::counted)
                                .forEach(items::add);
                        return end;
                    });
                })
                .then(Mono.fromSupplier(() -> result.items(items).count(items.size())));
    }

    /** Whether a shared reply may hold this. */
    boolean mayShow(MemoryItem shared) {
        return !PrivateNames.isPrivate(shared.getKey())
                && !SessionValues.holdsAnothers(
                        shared.getValue(), spaces.context().caller());
    }

    static List<MemoryItem> itemsOf(MemoryItems reply) {
        return requireNonNullElse(reply.getItems(), List.of());
    }

    private Mono<List<MemoryItem>> batch(List<String> names) {
        Map<String, MemoryItem> found = new HashMap<>();
        Mono<?> shared = Mono.fromSupplier(() ->
                        names.stream().filter(name -> !found.containsKey(name)).toList())
                .filter(rest -> !rest.isEmpty())
                .flatMapMany(rest -> fetch(rest))
                .filter(this::mayShow)
                .doOnNext(item -> found.putIfAbsent(item.getKey(), item))
                .then();
        return Mono.justOrEmpty(spaces.own())
                .flatMapMany(own -> own(own, names))
                .doOnNext(item -> found.put(item.getKey(), item))
                .then(shared)
                .then(Mono.fromSupplier(() -> names.stream()
                        .filter(found::containsKey)
                        .map(found::get)
                        .toList()));
    }

    /** A backend may give null for a missing key, which is also a value. Only a listing tells the two apart. */
    private Flux<MemoryItem> own(PrivateNames own, List<String> names) {
        Mono<Set<String>> existing = Mono.defer(
                        () -> new KeyLister(spaces).own(KeyQuery.matching(null, null), Integer.MAX_VALUE))
                .map(Set::copyOf)
                .cache();
        return fetch(names.stream().map(own::stored).toList())
                .concatMapIterable(item ->
                        own.namesIn(List.of(item.getKey())).map(item::key).toList())
                .filterWhen(item -> item.getValue() == null || item.getValue().isNull()
                        ? existing.map(keys -> keys.contains(item.getKey()))
                        : Mono.just(true));
    }

    private Flux<MemoryItem> fetch(List<String> stored) {
        return memory.collectMemory(new CollectMemoryRequest().keys(stored))
                .publishOn(Schedulers.boundedElastic())
                .doOnNext(reply -> result.setTimestamp(reply.getTimestamp()))
                .flatMapIterable(ValueCollector::itemsOf);
    }

    private MemoryItem counted(MemoryItem item) {
        characters += item.getKey().length() + String.valueOf(item.getValue()).length();
        if (characters > MAX_MEGABYTES << 20) {
            throw new ToolException(
                    "INVALID_ARGUMENTS",
                    "These values come to more than %d MB.".formatted(MAX_MEGABYTES),
                    "Ask for fewer keys.");
        }
        return item;
    }
}
