package dev.chartermcp.oauth;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.request.RequestRefusedException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import reactor.core.publisher.Mono;

/**
 * Checks JWTs. A signature cannot go bad, so its check is remembered for a minute by the token's hash; expiry, issuer
 * and audience are checked on every request.
 */
public final class VerifiedTokens {
    private static final Duration SIGNATURE_TRUSTED_FOR = Duration.ofSeconds(60);

    /** A token's claims, with those that every request needs already converted. */
    public record Token(
            Map<String, ?> claims, String issuer, List<String> audiences, Instant expiry, List<String> scopes) {
        private static Token of(Jwt jwt) {
            return new Token(
                    jwt.getClaims(),
                    requireNonNullElse(jwt.getClaimAsString("iss"), ""),
                    requireNonNullElse(jwt.getAudience(), List.of()),
                    requireNonNullElse(jwt.getExpiresAt(), Instant.MIN),
                    scopeNamesIn(jwt.getClaims()));
        }

        public String text(String claim) {
            return claims.get(claim) instanceof String text ? text : "";
        }
    }

    private final Clock clock;
    private final Function<String, Mono<Jwt>> decoder;
    private final AsyncCache<String, Token> recent;

    /** {@code decoder} checks the signature, and gives nothing if it is bad. */
    public VerifiedTokens(Clock clock, Function<String, Mono<Jwt>> decoder) {
        this.clock = clock;
        this.decoder = decoder;
        recent = SharedChecks.cache(clock)
                .expireAfterWrite(SIGNATURE_TRUSTED_FOR)
                .buildAsync();
    }

    public static boolean looksLikeOne(String credential) {
        return credential.startsWith("ey") && credential.indexOf('.') > 0;
    }

    /** Most providers write {@code scope} as one string; some write {@code scp}, or a list. */
    static List<String> scopeNamesIn(Map<String, ?> claims) {
        return Stream.of("scope", "scp")
                .flatMap(claim -> Stream.<Object>ofNullable(claims.get(claim)))
                .<Object>flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                .flatMap(names -> Arrays.stream(String.valueOf(names).split(" ", -1)))
                .toList();
    }

    public static OAuth2TokenValidator<Jwt> timestamps(Clock clock, Duration skew) {
        var validator = new JwtTimestampValidator(skew);
        validator.setClock(clock);
        return validator;
    }

    /** The token if it is live, from {@code issuer} and for one of {@code audiences}; otherwise a {@link RequestRefusedException}. */
    public Mono<Token> get(String token, String issuer, List<String> audiences) {
        return SharedChecks.once(
                        recent,
                        Digests.sha256(token),
                        () -> decoder.apply(token).map(Token::of).switchIfEmpty(Mono.error(RequestRefusedException::invalidKey)))
                .filter(verified -> clock.instant().isBefore(verified.expiry())
                        && verified.issuer().equals(issuer)
                        && !Collections.disjoint(verified.audiences(), audiences))
                .switchIfEmpty(Mono.error(RequestRefusedException::invalidKey));
    }
}
