package dev.chartermcp.core.results;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The kept results of a single process, on its heap. */
public final class LocalKeptResults extends KeptResults {
    private record Key(Owner owner, String id) {}

    private record Entry(Key key, List<byte[]> pages, long bytes, boolean canBeReadAgain, long expiry) {}

    private final long budget;
    private final Clock clock;
    private final Map<Key, Entry> oldestFirst = new LinkedHashMap<>();
    private final Map<Owner, List<Entry>> byCaller = new HashMap<>();
    private final Map<String, Long> heldByTenant = new HashMap<>();
    private long held;

    public LocalKeptResults(long budget, Clock clock) {
        this.budget = budget;
        this.clock = clock;
    }

    @Override
    Mono<Boolean> keep(Owner owner, String id, List<byte[]> pages, boolean canBeReadAgain) {
        return Mono.fromSupplier(() -> keepNow(new Key(owner, id), pages, canBeReadAgain));
    }

    @Override
    Mono<byte[]> page(Owner owner, String id, int number) {
        return Mono.fromSupplier(() -> pageNow(new Key(owner, id), number));
    }

    private synchronized byte @Nullable [] pageNow(Key key, int number) {
        expire();
        Entry entry = oldestFirst.get(key);
        return entry == null || number >= entry.pages().size()
                ? null
                : entry.pages().get(number);
    }

    private synchronized boolean keepNow(Key key, List<byte[]> pages, boolean canBeReadAgain) {
        expire();
        var entry = new Entry(key, pages, bytesOf(pages), canBeReadAgain, clock.millis() + LIFETIME.toMillis());
        Entry same = oldestFirst.get(key);
        if (same != null) {
            remove(same);
        } else if (!makeRoom(entry)) {
            return false;
        }
        oldestFirst.put(key, entry);
        byCaller.computeIfAbsent(key.owner(), owner -> new ArrayList<>()).add(entry);
        count(key.owner(), entry.bytes());
        return true;
    }

    private boolean makeRoom(Entry wanted) {
        Owner owner = wanted.key().owner();
        List<Entry> own = new ArrayList<>(byCaller.getOrDefault(owner, List.of()));
        own.sort(Comparator.comparing(entry -> !entry.canBeReadAgain()));
        long mine = own.stream().mapToLong(Entry::bytes).sum();
        long tenant = heldByTenant.getOrDefault(owner.tenant(), 0L);
        long share = ((usable(budget, wanted.canBeReadAgain()) - (held - tenant)) / 3 - (tenant - mine)) * 3 / 4;
        int leaving = 0;
        while (mine + wanted.bytes() > share || own.size() - leaving >= MAX_PER_CALLER) {
            if (leaving == own.size()
                    || (wanted.canBeReadAgain() && !own.get(leaving).canBeReadAgain())) {
                return false;
            }
            mine -= own.get(leaving++).bytes();
        }
        own.subList(0, leaving).forEach(this::remove);
        return true;
    }

    private void expire() {
        long now = clock.millis();
        oldestFirst.values().stream()
                .takeWhile(entry -> entry.expiry() <= now)
                .toList()
                .forEach(this::remove);
    }

    private void remove(Entry entry) {
        Owner owner = entry.key().owner();
        oldestFirst.remove(entry.key());
        byCaller.computeIfPresent(owner, (same, own) -> own.remove(entry) && own.isEmpty() ? null : own);
        count(owner, -entry.bytes());
    }

    private void count(Owner owner, long bytes) {
        held += bytes;
        heldByTenant.merge(owner.tenant(), bytes, (before, change) -> before + change == 0 ? null : before + change);
    }
}
