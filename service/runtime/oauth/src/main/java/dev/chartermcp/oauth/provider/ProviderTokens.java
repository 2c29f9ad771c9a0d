package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.auth.Challenges;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.VerifiedTokens;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Access tokens that the provider issued, accepted when Charter is only a resource server. */
@Component
@Order(5)
final class ProviderTokens implements CredentialKind {
    private final OAuthSettings oauth;
    private final ProviderUsers users;
    private final Challenges challenges;
    private final VerifiedTokens verified;

    ProviderTokens(
            Settings settings, IdentityProvider provider, ProviderUsers users, Challenges challenges, Clock clock) {
        this.oauth = settings.oauth();
        this.users = users;
        this.challenges = challenges;
        this.verified = new VerifiedTokens(clock, provider::decode);
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return oauth.enabled() && !oauth.issuesTokens() && CredentialKind.isJwt(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        OAuthSettings.Provider provider = requireNonNull(oauth.provider());
        List<String> audiences = Stream.concat(
                        Stream.of(Resources.audience(incoming.origin(), catalogue.name())),
                        Stream.ofNullable(provider.audience()))
                .toList();
        return verified.get(credential, provider.issuer(), audiences).flatMap(token -> {
            Set<Scope> scopes = ScopeNames.parse(token.scopes(), catalogue.name());
            return scopes.isEmpty()
                    ? Mono.error(challenges.insufficientScope(Scope.READ, incoming, catalogue))
                    : users.admit(token.claims(), catalogue, incoming.trace()).map(user -> user.limitedTo(scopes));
        });
    }
}
