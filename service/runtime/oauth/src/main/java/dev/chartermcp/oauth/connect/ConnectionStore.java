package dev.chartermcp.oauth.connect;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.spi.Caller;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The stored {@link Connection}s. It holds no secret, so a command can list and drop them. */
@Component
public final class ConnectionStore {

    /** From when its tokens were last issued. */
    private static final Duration LIFETIME = Duration.ofDays(90);

    /** The store cannot remove a record on a condition, so an ended one is emptied and left to expire. */
    private static final Duration ONCE_ENDED = Duration.ofMinutes(1);

    private final RecordRepository<Connection> repository;
    private final Clock clock;

    public ConnectionStore(Store store, Clock clock) {
        repository = new RecordRepository<>(store, "connection", Connection.class);
        this.clock = clock;
    }

    public Flux<Connection> list() {
        return repository
                .all()
                .map(Map.Entry::getValue)
                .filter(ConnectionStore::isLive)
                .sort(Comparator.comparing(Connection::connectedAt));
    }

    /** How many there were. */
    public Mono<Long> dropAll(Predicate<Connection> chosen) {
        return repository
                .all()
                .filter(entry -> chosen.test(entry.getValue()))
                .concatMap(entry -> drop(entry.getKey()))
                .count();
    }

    /** Empty if there was none. */
    Mono<Connection> drop(String id) {
        return repository.take(id).filter(ConnectionStore::isLive);
    }

    Mono<Connection> find(String id) {
        return repository.get(id).filter(ConnectionStore::isLive);
    }

    Mono<Connection> keep(Caller user, String sealedTokens) {
        var connection = new Connection(
                user.catalogue(),
                user.organizationId(),
                requireNonNull(user.userId()),
                clock.instant().toString(),
                sealedTokens,
                0);
        return repository.put(Connection.idOf(user), connection, LIFETIME);
    }

    /** Takes the right to renew the {@code seen} tokens. Empty if they have been replaced, or another replica has that right. */
    Mono<Connection> beginRenewal(String id, String seen, Duration longest) {
        return repository.updateIf(
                id,
                kept -> seen.equals(kept.sealedTokens()) && kept.renewingUntil() <= clock.millis(),
                kept -> kept.with(seen, clock.millis() + longest.toMillis()),
                LIFETIME);
    }

    /** Empty if the user has disconnected or connected anew since {@code seen} was read. */
    Mono<Connection> replaceTokens(String id, String seen, String next) {
        return repository.updateIf(id, kept -> seen.equals(kept.sealedTokens()), kept -> kept.with(next, 0), LIFETIME);
    }

    /** Empty if it has changed, or is being renewed, which would take the change for other tokens. */
    Mono<Connection> sealAgain(String id, Connection seen, String sameTokens) {
        return repository.updateIf(
                id, kept -> kept.equals(seen) && kept.renewingUntil() == 0, kept -> kept.with(sameTokens, 0), LIFETIME);
    }

    /** Only if nothing has changed since the renewal was {@code begun}. */
    Mono<Connection> giveUpRenewal(String id, Connection begun, boolean hasEnded) {
        return repository.updateIf(
                id,
                begun::equals,
                kept -> kept.with(hasEnded ? null : kept.sealedTokens(), 0),
                hasEnded ? ONCE_ENDED : LIFETIME);
    }

    private static boolean isLive(Connection connection) {
        return connection.sealedTokens() != null;
    }
}
