package dev.chartermcp.oauth.grants;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.auth.ClientKeys;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.ProviderAccount;
import dev.chartermcp.spi.Caller;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Grants, each good for as long as what it rests on: the key that the user signed in with, or the user's access. */
@Component
final class Grants {
    /** From its last use. */
    static final Duration LIFETIME = Duration.ofDays(30);

    /** How long another replica may go on honouring a revoked grant. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(30);

    /** A grant with its key unsealed. */
    private record Opened(Grant grant, @Nullable Secret key) {}

    private final RecordRepository<Grant> repository;
    private final Catalogues catalogues;
    private final ClientKeys keys;
    private final UserCheck users;
    private final AsyncCache<String, Opened> recent;

    Grants(Store store, Catalogues catalogues, ClientKeys keys, UserCheck users, Clock clock) {
        this.repository = new RecordRepository<>(store, "grant", Grant.class);
        this.catalogues = catalogues;
        this.keys = keys;
        this.users = users;
        recent = SharedChecks.cache(clock).expireAfterWrite(TRUSTED_FOR).buildAsync();
    }

    Mono<Grant> add(Grant grant, Duration lifetime) {
        return repository.add(grant.id(), grant, lifetime);
    }

    Mono<Grant> find(String id) {
        return repository.get(id);
    }

    Mono<Grant> renew(String id) {
        return repository.update(id, same -> same, LIFETIME);
    }

    Mono<Void> keepProviderToken(String id, String sealed) {
        return repository
                .update(id, grant -> grant.withProviderToken(sealed), LIFETIME)
                .then();
    }

    /** Keeps what the provider now says of the user. Empty if the grant has gone. */
    Mono<Grant> confirm(String id, Caller caller, ProviderAccount account) {
        return repository
                .update(id, grant -> grant.confirmedAs(caller, account), LIFETIME)
                .doOnNext(kept -> forgetBefore(id, kept.revision()));
    }

    /** Drops this replica's memory of a grant, if it is of an earlier revision than one that is known to exist. */
    void forgetBefore(String id, int revision) {
        CompletableFuture<Opened> known = revision == 0 ? null : recent.getIfPresent(id);
        if (known != null
                && (!known.isDone()
                        || known.isCompletedExceptionally()
                        || known.join().grant().revision() < revision)) {
            recent.asMap().remove(id, known);
        }
    }

    Mono<Void> revoke(String id) {
        return repository.take(id).then(Mono.fromRunnable(() -> recent.asMap().remove(id)));
    }

    /** Who the grant acts as now, or a {@link RequestRefusedException}. A refusal ends the grant; an outage does not. */
    Mono<Caller> callerOf(String id, GrantKey grantKey, Trace trace) {
        return Ready.flatMap(SharedChecks.once(recent, id, () -> open(id, grantKey)), opened -> {
            Caller granted = opened.grant().caller();
            ServedCatalogue catalogue =
                    catalogues.named(granted.catalogue()).orElseThrow(RequestRefusedException::invalidKey);
            if (opened.key() == null) {
                return endedBy(403, users.admit(granted, catalogue, trace), () -> revokeAllOf(granted));
            }
            Mono<Caller> owner = keys.owner(opened.key().value(), catalogue, trace);
            return endedBy(401, Ready.map(owner, whole -> whole.limitedTo(granted.scopes())), () -> revoke(id));
        });
    }

    private static Mono<Caller> endedBy(int refusal, Mono<Caller> caller, Supplier<Mono<Void>> end) {
        return Ready.orElse(
                caller,
                open -> open.onErrorResume(
                        failure -> RequestRefusedException.is(failure, refusal),
                        refused -> end.get().then(Mono.error(refused))));
    }

    private Mono<Opened> open(String id, GrantKey grantKey) {
        return repository
                .get(id)
                .switchIfEmpty(Mono.error(RequestRefusedException::invalidKey))
                .map(grant -> new Opened(
                        grant, grant.sealedKey() == null ? null : new Secret(grantKey.open(grant.sealedKey()))));
    }

    private Mono<Void> revokeAllOf(Caller user) {
        return repository
                .all()
                .map(Map.Entry::getValue)
                .filter(grant -> grant.caller().catalogue().equals(user.catalogue())
                        && Objects.equals(grant.caller().userId(), user.userId()))
                .concatMap(grant -> revoke(grant.id()))
                .then();
    }
}
