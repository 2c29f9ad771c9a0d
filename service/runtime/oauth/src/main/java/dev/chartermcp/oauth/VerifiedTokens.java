package dev.chartermcp.oauth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.auth.SharedChecks;
import dev.chartermcp.core.request.RequestRefusedException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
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

    /** A token that has passed every check. */
    public record Token(Map<String, ?> claims, Set<String> scopes) {
        /** Empty unless the claim is text. */
        public String text(String claim) {
            return claims.get(claim) instanceof String text ? text : "";
        }
    }

    private final Function<String, Mono<Jwt>> decoder;
    private final OAuth2TokenValidator<Jwt> unexpired;
    private final AsyncCache<String, Jwt> recent;

    /** {@code decoder} checks the signature, and gives nothing if it is bad. */
    public VerifiedTokens(Clock clock, Function<String, Mono<Jwt>> decoder) {
        this.decoder = decoder;
        unexpired = new JwtClaimValidator<Instant>(
                JwtClaimNames.EXP, expiry -> expiry != null && clock.instant().isBefore(expiry));
        recent = SharedChecks.cache(clock)
                .expireAfterWrite(SIGNATURE_TRUSTED_FOR)
                .buildAsync();
    }

    /** Most providers write {@code scope} as one string; some write {@code scp}, or a list. */
    public static List<String> scopeNamesIn(Map<String, ?> claims) {
        return Stream.of("scope", "scp")
                .flatMap(claim -> Stream.<Object>ofNullable(claims.get(claim)))
                .<Object>flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                .flatMap(names -> Stream.of(StringUtils.split(String.valueOf(names))))
                .toList();
    }

    public static OAuth2TokenValidator<Jwt> timestamps(Clock clock, Duration skew) {
        var validator = new JwtTimestampValidator(skew);
        validator.setClock(clock);
        return validator;
    }

    /** The token if it is live, from {@code issuer} and for one of {@code audiences}; otherwise a {@link RequestRefusedException}. */
    public Mono<Token> get(String token, String issuer, List<String> audiences) {
        var claims = new DelegatingOAuth2TokenValidator<>(
                unexpired,
                new JwtIssuerValidator(issuer),
                new JwtClaimValidator<List<String>>(
                        JwtClaimNames.AUD, named -> named != null && !Collections.disjoint(named, audiences)));
        var resourceServer = new JwtReactiveAuthenticationManager(bearer -> signed(bearer)
                .filter(jwt -> !claims.validate(jwt).hasErrors())
                .switchIfEmpty(
                        Mono.error(() -> new BadJwtException("The token is expired, or is not for this resource."))));
        resourceServer.setJwtAuthenticationConverter(jwt -> Mono.just(
                new JwtAuthenticationToken(jwt, AuthorityUtils.createAuthorityList(scopeNamesIn(jwt.getClaims())))));
        return resourceServer
                .authenticate(new BearerTokenAuthenticationToken(token))
                .cast(JwtAuthenticationToken.class)
                .map(bearer -> new Token(
                        bearer.getTokenAttributes(), AuthorityUtils.authorityListToSet(bearer.getAuthorities())))
                .onErrorMap(OAuth2AuthenticationException.class, invalid -> RequestRefusedException.invalidKey());
    }

    private Mono<Jwt> signed(String token) {
        return SharedChecks.once(
                recent,
                Digests.sha256(token),
                () -> decoder.apply(token)
                        .switchIfEmpty(Mono.error(() -> new BadJwtException("The token's signature is not valid."))));
    }
}
