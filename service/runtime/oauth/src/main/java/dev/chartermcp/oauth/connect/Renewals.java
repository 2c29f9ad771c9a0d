package dev.chartermcp.oauth.connect;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.ToolException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Renews a connection's tokens once, however many calls and replicas find them stale, since a server that replaces its refresh
 * tokens takes a second use for theft. A renewal runs to its end even if every caller hangs up.
 */
@Component
final class Renewals {

    /** Longer than the token endpoint and the store are waited for, so that it runs out only if its replica has died. */
    private static final Duration LONGEST_TURN = Duration.ofSeconds(20);

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
    private static final int MAX_LOOKS = 250;

    /** The new refresh token exists nowhere else, so it rides out a short outage of the store. */
    private static final Retry UNTIL_STORED = Retry.fixedDelay(5, Duration.ofSeconds(1))
            .filter(RequestRefusedException.class::isInstance)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    private final ConnectionStore store;
    private final TokenSeals seals;
    private final Clock clock;
    private final Map<String, Mono<Tokens>> underWay = new ConcurrentHashMap<>();

    Renewals(ConnectionStore store, TokenSeals seals, Clock clock) {
        this.store = store;
        this.seals = seals;
        this.clock = clock;
    }

    /** The tokens that replace those of {@code seen}. Empty if there are none to be had unless the user connects again. */
    Mono<Tokens> after(Connection seen, Tokens stale, String id, ServedCatalogue catalogue) {
        Secret refresh = stale.refresh();
        if (refresh == null) {
            return Mono.empty();
        }
        String sealed = requireNonNull(seen.sealedTokens());
        return Mono.defer(() -> underWay.computeIfAbsent(
                sealed,
                absent -> Mono.defer(() -> look(id, sealed, refresh, catalogue))
                        .repeatWhenEmpty(
                                looks -> looks.delayElements(BETWEEN_LOOKS).take(MAX_LOOKS))
                        .switchIfEmpty(Mono.error(Renewals::slow))
                        .<Tokens>flatMap(Mono::justOrEmpty)
                        .doOnTerminate(() -> underWay.remove(sealed))
                        .cache()));
    }

    /** Empty while another replica is at it. */
    private Mono<Optional<Tokens>> look(String id, String sealed, Secret refresh, ServedCatalogue catalogue) {
        return store.find(id).singleOptional().flatMap(found -> {
            if (found.isEmpty() || !sealed.equals(found.get().sealedTokens())) {
                return Mono.just(
                        found.flatMap(newer -> seals.open(newer, id, catalogue)).map(TokenSeals.Opened::tokens));
            }
            return store.beginRenewal(id, sealed, LONGEST_TURN)
                    .flatMap(begun -> renew(id, begun, refresh, catalogue).singleOptional());
        });
    }

    private Mono<Tokens> renew(String id, Connection begun, Secret refresh, ServedCatalogue catalogue) {
        long askedAt = clock.millis();
        return catalogue
                .backend()
                .userTokens()
                .renew(refresh)
                .onErrorResume(failure -> {
                    boolean refused = failure instanceof UserTokenEndpoint.RefusedException;
                    return store.giveUpRenewal(
                                    id, begun, refused && ((UserTokenEndpoint.RefusedException) failure).isFinal())
                            .onErrorComplete()
                            .then(refused ? Mono.empty() : Mono.error(failure));
                })
                .map(issued -> Tokens.of(issued, refresh, askedAt))
                .flatMap(tokens -> store.replaceTokens(
                                id, requireNonNull(begun.sealedTokens()), seals.seal(tokens, id, catalogue))
                        .retryWhen(UNTIL_STORED)
                        // The user may have disconnected or connected anew meanwhile, so the store has the last word.
                        .then(store.find(id))
                        .flatMap(kept -> Mono.justOrEmpty(seals.open(kept, id, catalogue)))
                        .map(TokenSeals.Opened::tokens));
    }

    private static ToolException slow() {
        return new ToolException(
                "BACKEND_TOKEN_FAILED",
                "Your token for the backend is still being renewed. Nothing was sent.",
                "Try again shortly.");
    }
}
