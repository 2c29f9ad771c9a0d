package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.backend.SharedToken;
import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Tenants;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Users' tokens for backends that are called by {@code exchange}. They are kept in memory by user and sign-in, so that one
 * client never gets what another's token was traded for, and concurrent calls share one exchange.
 */
@Component
public final class ExchangedTokens {

    private final TokenExchange exchange;
    private final Clock clock;
    private final Cache<List<String>, SharedToken> tokens;

    ExchangedTokens(TokenExchange exchange, Clock clock) {
        this.exchange = exchange;
        this.clock = clock;
        tokens = SharedChecks.cache(clock)
                .expireAfterAccess(TokenExchange.LONGEST_USE)
                .build();
    }

    /**
     * The user with such a credential, if the catalogue acts with one. Nothing is exchanged until it is used.
     *
     * @param signIn tells this sign-in from the user's others
     * @param subject gives the provider's access token for it, or fails with a {@link ToolException} that says why there is none
     */
    public Caller addTo(Caller user, ServedCatalogue catalogue, String signIn, Supplier<Mono<String>> subject) {
        if (!(catalogue.settings().actAs() instanceof ActAs.Exchange settings)) {
            return user;
        }
        Mono<SharedToken.Issued> fetch = Mono.defer(subject)
                .flatMap(token -> exchange.of(token, settings))
                .single()
                .onErrorMap(
                        failure -> !(failure instanceof ToolException),
                        outage -> TokenExchange.failure("cannot be asked just now", true));
        List<String> key = List.of(Tenants.of(user), requireNonNull(user.userId()), Digests.sha256(signIn));
        return user.withCredential(new Exchanged(() -> tokens.get(
                key, absent -> new SharedToken(fetch, () -> TimeUnit.MILLISECONDS.toNanos(clock.millis())))));
    }

    private record Exchanged(Supplier<SharedToken> token) implements UserCredential {
        @Override
        public Mono<String> value() {
            return Mono.defer(() -> token.get().get());
        }

        @Override
        public Mono<String> inPlaceOf(String refused) {
            token.get().drop(refused);
            return value();
        }

        @Override
        public Mono<String> adviceOnRefusal() {
            return Mono.just(
                    "A new token from the identity provider was refused too. Sign in again. If that does not help,"
                            + " ask the operator whether your account may use this backend.");
        }
    }
}
