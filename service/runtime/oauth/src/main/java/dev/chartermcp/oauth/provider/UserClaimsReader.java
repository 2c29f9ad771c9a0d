package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.oauth.TokenCheck;
import dev.chartermcp.oauth.TokenRefusals;
import dev.chartermcp.oauth.VerifiedTokens;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Verifies the ID token in the provider's reply, and looks elsewhere for the claims that it lacks. */
@Component
final class UserClaimsReader {
    private final IdentityProvider provider;
    private final UserInfoEndpoint userInfo;
    private final ProviderUsers users;
    private final VerifiedTokens idTokens;

    UserClaimsReader(
            IdentityProvider provider,
            UserInfoEndpoint userInfo,
            ProviderUsers users,
            TokenRefusals refusals,
            Clock clock) {
        this.provider = provider;
        this.userInfo = userInfo;
        this.users = users;
        this.idTokens = new VerifiedTokens(clock, ProviderKeys.ALGORITHMS, provider::decode, refusals);
    }

    /** Empty unless the provider signed an ID token for this sign-in. */
    Mono<UserClaims> atSignIn(TokenEndpoint.Tokens tokens, String nonce, ServedCatalogue catalogue, Trace trace) {
        var fresh = new TokenCheck(
                "nonce",
                jwt -> nonce.equals(jwt.getClaims().get("nonce")),
                "that of this sign-in",
                jwt -> jwt.hasClaim("nonce") ? "another" : null);
        // Whether userinfo names the tenant now decides what its silence will mean at a refresh.
        boolean wantsUserInfo = tokens.refresh().isPresent() && users.needsTenant(catalogue);
        return Mono.justOrEmpty(tokens.id())
                .flatMap(id -> verified(id, Stream.of(fresh), trace))
                .flatMap(id -> complete(id, subjectOf(id), tokens, catalogue, wantsUserInfo));
    }

    /** Empty if there is an ID token that is not the provider's, or is about someone other than {@code subject}. */
    Mono<UserClaims> atRefresh(
            TokenEndpoint.Tokens tokens, @Nullable String subject, ServedCatalogue catalogue, Trace trace) {
        return tokens.id()
                .map(id -> verified(id, Stream.of(), trace))
                .orElse(Mono.just(Map.of()))
                .filter(id -> subject == null || subjectOf(id) == null || subject.equals(subjectOf(id)))
                .flatMap(id -> complete(id, subject == null ? subjectOf(id) : subject, tokens, catalogue, false));
    }

    static @Nullable String subjectOf(Map<String, ?> claims) {
        return StringUtils.defaultIfEmpty(Claims.text(claims, "sub"), null);
    }

    private Mono<Map<String, ?>> verified(String idToken, Stream<TokenCheck> more, Trace trace) {
        String client = requireNonNull(provider.settings().clientId());
        var ours = new TokenCheck(
                "client",
                jwt -> !jwt.hasClaim("azp") || client.equals(jwt.getClaims().get("azp")),
                client,
                jwt -> jwt.getClaims().get("azp"));
        TokenCheck audience = TokenCheck.audience(List.of(client));
        return provider.metadata()
                .flatMap(metadata -> idTokens.get(
                        idToken,
                        metadata.issuers(),
                        Stream.concat(Stream.of(metadata.tenantCheck(), audience, ours), more)
                                .toList(),
                        trace))
                .<Map<String, ?>>map(VerifiedTokens.Token::claims)
                .onErrorComplete(failure -> RequestRefusedException.is(failure, 401));
    }

    private Mono<UserClaims> complete(
            Map<String, ?> id,
            @Nullable String subject,
            TokenEndpoint.Tokens tokens,
            ServedCatalogue catalogue,
            boolean wantsUserInfo) {
        Set<String> required = RequiredClaims.of(catalogue).valuesByClaim().keySet();
        boolean lacksSome = Stream.concat(users.claimsOfIdentity(catalogue), required.stream())
                .anyMatch(name -> !Claims.has(id, name));
        Mono<String> access = Mono.justOrEmpty(tokens.access());
        return access.filter(token -> lacksSome || wantsUserInfo)
                .flatMap(token -> userInfo.read(token, subject))
                .onErrorComplete(outage -> !lacksSome)
                .defaultIfEmpty(Map.of())
                .flatMap(info -> access.filter(token ->
                                required.stream().anyMatch(name -> !Claims.has(id, name) && !Claims.has(info, name)))
                        .flatMap(token -> claimsOfAccessToken(token, subject))
                        .defaultIfEmpty(Map.of())
                        .map(fromAccessToken -> new UserClaims(id, info, fromAccessToken)));
    }

    /** By default Keycloak puts roles nowhere else. Empty unless the provider signed it, about the same user. */
    private Mono<Map<String, Object>> claimsOfAccessToken(String token, @Nullable String subject) {
        return Mono.just(token)
                .filter(CredentialKind::isJwt)
                .flatMap(provider::decode)
                .map(Jwt::getClaims)
                .filter(claims -> subject != null && subject.equals(subjectOf(claims)))
                .filterWhen(claims -> provider.metadata()
                        .map(metadata -> metadata.issuers().contains(Claims.text(claims, JwtClaimNames.ISS))));
    }
}
