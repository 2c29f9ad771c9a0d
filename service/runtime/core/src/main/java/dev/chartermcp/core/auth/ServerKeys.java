package dev.chartermcp.core.auth;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.Scope;
import java.time.Clock;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** {@code chk_} keys: each is one user in one catalogue, and is stored under its hash. */
@Component
public final class ServerKeys {
    public static final String PREFIX = "chk_";

    private static final int ID_LENGTH = 12;

    private final RecordRepository<ServerKey> repository;
    private final Clock clock;

    public ServerKeys(Store store, Clock clock) {
        this.repository = new RecordRepository<>(store, "key", ServerKey.class);
        this.clock = clock;
    }

    /** The new key, which cannot be shown again. */
    public Mono<String> create(String catalogue, String userId, Set<Scope> scopes) {
        return create(catalogue, null, userId, scopes);
    }

    /** The same for a user of an organisation, which a catalogue with organisations requires and any other refuses. */
    public Mono<String> create(String catalogue, @Nullable String organizationId, String userId, Set<Scope> scopes) {
        return create(catalogue, organizationId, userId, scopes, Map.of());
    }

    /** The same for a user who has groups or roles. */
    public Mono<String> create(
            String catalogue,
            @Nullable String organizationId,
            String userId,
            Set<Scope> scopes,
            Map<String, Set<String>> claims) {
        String key = PREFIX + Unguessable.token();
        String hash = Digests.sha256(key);
        var kept = new ServerKey(
                "key_" + hash.substring(0, ID_LENGTH),
                catalogue,
                organizationId,
                userId,
                scopes,
                clock.instant().toString(),
                claims);
        return repository.add(hash, kept, null).thenReturn(key);
    }

    public Flux<ServerKey> list() {
        return repository.all().map(Map.Entry::getValue).sort(Comparator.comparing(ServerKey::createdAt));
    }

    /** Whether there was such a key. */
    public Mono<Boolean> revoke(String idOrKey) {
        return repository
                .all()
                .filter(entry ->
                        entry.getValue().id().equals(idOrKey) || entry.getKey().equals(Digests.sha256(idOrKey)))
                .concatMap(entry -> repository.take(entry.getKey()))
                .hasElements();
    }

    Mono<ServerKey> find(String key) {
        return repository.get(Digests.sha256(key));
    }
}
