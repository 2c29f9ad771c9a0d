package dev.chartermcp.oauth.grants;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.provider.Broker;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Keeps a brokered grant from outliving its user's account at the identity provider. */
@Component
final class ProviderSessions {
    /** Longer than the provider is waited for, so that a turn runs out only if its replica has died. */
    private static final Duration LONGEST_TURN = Duration.ofSeconds(40);

    private static final Duration LONGEST_CHECK = Duration.ofSeconds(30);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);
    private static final int MAX_TRIES = 200;

    private final OAuthSettings oauth;
    private final Broker broker;
    private final Grants grants;
    private final RecordRepository<String> turns;
    private final Clock clock;

    ProviderSessions(Settings settings, Broker broker, Grants grants, Store store, Clock clock) {
        this.oauth = settings.oauth();
        this.broker = broker;
        this.grants = grants;
        this.turns = new RecordRepository<>(store, "provider-turn", String.class);
        this.clock = clock;
    }

    /** Whether the grant may be refreshed, or a 503 if the provider cannot say. */
    Mono<Boolean> allowRefresh(Grant grant, GrantKey key, Trace trace) {
        if (grant.sealedKey() != null) {
            return Mono.just(true);
        }
        OAuthSettings.Provider provider = oauth.provider();
        if (provider == null) {
            return Mono.just(false);
        }
        if (grant.sealedProviderToken() == null) {
            // Groups and roles that cannot be read again would outlast their removal.
            return Mono.just(grant.caller().claims().isEmpty()
                    && clock.millis() - grant.signedInAt()
                            < provider.sessionLength().toMillis());
        }
        // Cached so that it runs to its end if the client hangs up: the provider's new token would otherwise be lost.
        return inTurn(grant.id(), askProvider(grant.id(), key, trace))
                .hasElement()
                .cache();
    }

    /** A new access token of the provider's for the grant's user. If the provider refuses that, the grant ends. */
    Mono<String> accessToken(String grantId, GrantKey key, Trace trace) {
        return grants.find(grantId)
                .filter(grant -> grant.sealedProviderToken() != null)
                .switchIfEmpty(
                        Mono.error(
                                () -> UserCredential.required(
                                        "This sign-in has no refresh token from the identity provider, so there is nothing to exchange. Nothing was sent.",
                                        "Sign in again. If that does not help, ask the operator to allow this server offline access at the provider.")))
                .flatMap(grant -> inTurn(grantId, askProvider(grantId, key, trace)))
                .switchIfEmpty(Mono.defer(() -> grants.revoke(grantId))
                        .then(Mono.error(() -> UserCredential.required(
                                "Your sign-in has ended at the identity provider. Nothing was sent.",
                                "Sign in again."))))
                .mapNotNull(Broker.Confirmed::accessToken)
                .map(Secret::value);
    }

    private Mono<Broker.Confirmed> askProvider(String grantId, GrantKey key, Trace trace) {
        return grants.find(grantId)
                .flatMap(newest -> broker.confirm(
                        newest.caller(),
                        newest.account(),
                        key.open(requireNonNull(newest.sealedProviderToken())),
                        next -> grants.keepProviderToken(grantId, key.seal(next)),
                        trace))
                .flatMap(now ->
                        grants.confirm(grantId, now.caller(), now.account()).map(kept -> now))
                .timeout(LONGEST_CHECK, Mono.error(ProviderSessions::slow));
    }

    private static RequestRefusedException slow() {
        return RequestRefusedException.unavailable("The identity provider is slow to answer just now.");
    }

    /** One at a time across replicas, since a provider takes a second use of its token for theft. */
    private <T> Mono<T> inTurn(String grantId, Mono<T> work) {
        String mine = Unguessable.token();
        Mono<String> turn = turns.add(grantId, mine, LONGEST_TURN)
                .filter(mine::equals)
                .repeatWhenEmpty(tries -> tries.delayElements(BETWEEN_TRIES).take(MAX_TRIES))
                .switchIfEmpty(Mono.error(ProviderSessions::slow));
        return Mono.usingWhen(turn, taken -> work, taken -> turns.take(grantId).onErrorComplete());
    }
}
