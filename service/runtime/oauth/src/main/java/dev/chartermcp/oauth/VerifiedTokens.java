package dev.chartermcp.oauth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthenticationToken;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.oauth2.server.resource.authentication.JwtReactiveAuthenticationManager;
import reactor.core.publisher.Mono;

/**
 * Checks bearer JWTs with Spring's resource server. A signature cannot go bad, so its check is remembered for a minute
 * by the token's hash; expiry, issuer and audience are checked on every request.
 */
public final class VerifiedTokens {
    private static final Duration SIGNATURE_TRUSTED_FOR = Duration.ofSeconds(60);

    static final String STILL_TO_COME = "a time still to come";

    /** A token that has passed every check. */
    public record Token(Map<String, ?> claims) {
        /** Empty unless the claim is text. */
        public String text(String claim) {
            return claims.get(claim) instanceof String text ? text : "";
        }
    }

    private final JwtReactiveAuthenticationManager resourceServer;
    private final List<String> algorithms;
    private final TokenRefusals refusals;
    private final Clock clock;
    private final TokenCheck unexpired;
    private final AsyncCache<String, Jwt> recent;

    /** {@code decoder} checks the signature, which is by one of {@code algorithms}, and gives nothing if it is bad. */
    public VerifiedTokens(
            Clock clock, List<String> algorithms, Function<String, Mono<Jwt>> decoder, TokenRefusals refusals) {
        this.clock = clock;
        this.algorithms = algorithms;
        this.refusals = refusals;
        resourceServer = new JwtReactiveAuthenticationManager(token -> decoder.apply(token)
                .switchIfEmpty(Mono.error(() -> new BadJwtException("The token's signature is not valid."))));
        resourceServer.setJwtAuthenticationConverter(jwt -> Mono.just(new JwtAuthenticationToken(jwt, List.of())));
        unexpired = new TokenCheck(
                "expiry",
                jwt -> jwt.getExpiresAt() != null && clock.instant().isBefore(jwt.getExpiresAt()),
                STILL_TO_COME,
                Jwt::getExpiresAt);
        recent = SharedChecks.cache(clock)
                .expireAfterWrite(SIGNATURE_TRUSTED_FOR)
                .buildAsync();
    }

    public static OAuth2TokenValidator<Jwt> timestamps(Clock clock, Duration skew) {
        var validator = new JwtTimestampValidator(skew);
        validator.setClock(clock);
        return validator;
    }

    /**
     * The token if it is live, from one of {@code issuers} and passes {@code checks}; otherwise a
     * {@link RequestRefusedException}. The work begins at once.
     */
    public Mono<Token> get(String token, List<String> issuers, List<TokenCheck> checks, Trace trace) {
        var issuer = new TokenCheck(
                "issuer", jwt -> issuers.contains(String.valueOf(issuerOf(jwt))), issuers, VerifiedTokens::issuerOf);
        Mono<Jwt> signed = Ready.orElse(
                SharedChecks.once(recent, Digests.sha256(token), () -> authenticate(token)),
                open -> open.onErrorMap(OAuth2AuthenticationException.class, unread -> {
                    UnreadToken.Fault fault = UnreadToken.faultOf(token, algorithms, issuers, clock.instant());
                    refusals.log(fault.check(), fault.expected(), fault.found(), trace);
                    return RequestRefusedException.invalidKey();
                }));
        return Ready.flatMap(signed, jwt -> {
            require(issuer, jwt, trace);
            checks.forEach(check -> require(check, jwt, trace));
            require(unexpired, jwt, trace);
            return Mono.just(new Token(jwt.getClaims()));
        });
    }

    private static @Nullable Object issuerOf(Jwt jwt) {
        return jwt.getClaims().get(JwtClaimNames.ISS);
    }

    private void require(TokenCheck check, Jwt jwt, Trace trace) {
        if (!check.holds().test(jwt)) {
            refusals.log(check.name(), check.expected(), check.found().apply(jwt), trace);
            throw RequestRefusedException.invalidKey();
        }
    }

    private Mono<Jwt> authenticate(String token) {
        return resourceServer
                .authenticate(new BearerTokenAuthenticationToken(token))
                .cast(JwtAuthenticationToken.class)
                .map(JwtAuthenticationToken::getToken);
    }
}
