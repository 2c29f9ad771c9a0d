package dev.chartermcp.oauth.provider;

import dev.chartermcp.core.auth.Challenges;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.TokenCheck;
import dev.chartermcp.oauth.TokenRefusals;
import dev.chartermcp.oauth.VerifiedTokens;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Access tokens that the provider issued, accepted when Charter is only a resource server. */
@Component
@Order(5)
final class ProviderTokens implements CredentialKind {
    private final OAuthSettings oauth;
    private final IdentityProvider provider;
    private final ProviderUsers users;
    private final Resources resources;
    private final Challenges challenges;
    private final TokenRefusals refusals;
    private final ExchangedTokens exchanged;
    private final VerifiedTokens verified;

    ProviderTokens(
            Settings settings,
            IdentityProvider provider,
            ProviderUsers users,
            Resources resources,
            Challenges challenges,
            TokenRefusals refusals,
            ExchangedTokens exchanged,
            Clock clock) {
        this.exchanged = exchanged;
        this.oauth = settings.oauth();
        this.provider = provider;
        this.users = users;
        this.resources = resources;
        this.challenges = challenges;
        this.refusals = refusals;
        this.verified = new VerifiedTokens(clock, ProviderKeys.ALGORITHMS, provider::decode, refusals);
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return oauth.enabled() && !oauth.issuesTokens() && CredentialKind.isJwt(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        return provider.metadata()
                .flatMap(metadata -> verified.get(
                        credential,
                        metadata.issuers(),
                        List.of(
                                metadata.tenantCheck(),
                                audienceCheck(incoming.origin(), catalogue),
                                clientCheck(),
                                AccessTokenForm.CHECK),
                        incoming.trace()))
                .flatMap(token -> admit(token.claims(), incoming, catalogue))
                .map(user -> exchanged.addTo(user, catalogue, credential, () -> Mono.just(credential)));
    }

    private Mono<Caller> admit(Map<String, ?> claims, IncomingRequest incoming, ServedCatalogue catalogue) {
        Set<Scope> scopes = ProviderScopes.in(claims, provider.settings(), catalogue.name());
        if (scopes.isEmpty()) {
            refusals.log(
                    "scope",
                    challenges.scopesToAskFor(catalogue),
                    ProviderScopes.namesIn(claims, provider.settings()),
                    incoming.trace());
            return Mono.error(challenges.insufficientScope(Scope.READ, incoming, catalogue));
        }
        return users.admit(claims, claims, catalogue, incoming.trace()).map(user -> user.limitedTo(scopes));
    }

    /** A token with no audience passes only where its client and its scopes' prefix must say as much instead. */
    private TokenCheck audienceCheck(String origin, ServedCatalogue catalogue) {
        OAuthSettings.Provider settings = provider.settings();
        List<String> usual = Stream.concat(
                        Stream.of(Resources.audience(origin, catalogue.name())), settings.audiences().stream())
                .toList();
        Predicate<String> accepted = audience -> usual.contains(audience)
                || resources
                        .catalogueAt(audience, origin)
                        .filter(named -> named.name().equals(catalogue.name()))
                        .isPresent();
        return new TokenCheck(
                "audience",
                jwt -> jwt.getClaims().get(JwtClaimNames.AUD) == null
                        ? !settings.allowedClients().isEmpty()
                                && !settings.scopePrefix().isEmpty()
                        : TokenCheck.audiencesOf(jwt).anyMatch(accepted),
                usual,
                Jwt::getAudience);
    }

    private TokenCheck clientCheck() {
        List<String> allowed = provider.settings().allowedClients();
        return new TokenCheck(
                "client",
                jwt -> allowed.isEmpty() || allowed.contains(AccessTokenForm.clientOf(jwt.getClaims())),
                allowed,
                jwt -> AccessTokenForm.clientOf(jwt.getClaims()));
    }
}
