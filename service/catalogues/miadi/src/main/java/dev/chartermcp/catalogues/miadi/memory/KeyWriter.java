package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.client.MemoryClient;
import dev.chartermcp.api.miadi.model.MemoryTtl;
import dev.chartermcp.api.miadi.model.MemoryTtlRequest;
import dev.chartermcp.api.miadi.model.StoreMemoryRequest;
import dev.chartermcp.api.miadi.model.StoredMemory;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import reactor.core.publisher.Mono;

/** Changes one key. The shared space changes only for a caller who writes to it. */
final class KeyWriter {
    /** The API cannot delete a key, and this is the least that it can be left to live. */
    private static final int LAST_SECOND = 1;

    private final Spaces spaces;
    private final MemoryClient memory;
    private final KeyReader reader;
    private final String key;

    KeyWriter(Spaces spaces, String key) {
        this.spaces = spaces;
        this.memory = spaces.context().backend(MemoryClient.class);
        this.reader = new KeyReader(spaces, key);
        this.key = key;
    }

    Mono<StoredMemory> store(StoreMemoryRequest request) {
        Mono<StoredMemory> stored =
                spaces.write(key, name -> memory.storeMemory(request.key(name)), StoredMemory.class);
        return spaces.writesShared() ? stored.delayUntil(reply -> retireOwn()) : stored;
    }

    /** Sets the time of the key that the caller would read. */
    Mono<MemoryTtl> expire(int ttl) {
        return reader.owner()
                .flatMap(own -> setTtl(own.stored(key), ttl).map(reply -> own.shown(reply, MemoryTtl.class)))
                .switchIfEmpty(Mono.defer(() -> spaces.writesShared() ? setTtl(key, ttl) : refuseShared()));
    }

    /** A key from before its user became a shared writer would hide what they have just stored in its place. */
    private Mono<Long> retireOwn() {
        return reader.owner()
                .flatMap(own -> setTtl(own.stored(key), LAST_SECOND))
                .onErrorComplete(SpaceErrors::isMissing)
                .flatMap(expiring -> Mono.delay(Duration.ofSeconds(LAST_SECOND)));
    }

    private Mono<MemoryTtl> refuseShared() {
        return reader.describe()
                .flatMap(shared -> Mono.error(
                        KeyReader.exists(shared)
                                ? new ToolException(
                                        "FORBIDDEN",
                                        "That key is shared, and you may only read shared keys.",
                                        "Store a key of your own under that name, or ask the operator to add you to"
                                                + " MIADI_SHARED_WRITERS.")
                                : KeyReader.notFound()));
    }

    private Mono<MemoryTtl> setTtl(String stored, int ttl) {
        return memory.updateMemoryTTL(new MemoryTtlRequest().key(stored).ttl(ttl));
    }
}
