package dev.chartermcp.server.oauth.provider;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.server.auth.CredentialKind;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.oauth.Challenges;
import dev.chartermcp.server.oauth.Resources;
import dev.chartermcp.server.oauth.VerifiedTokens;
import dev.chartermcp.server.settings.OAuthSettings;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.server.tools.ServedCatalogue;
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
        return oauth.enabled() && !oauth.issuesTokens() && VerifiedTokens.looksLikeOne(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, Visit visit, ServedCatalogue catalogue) {
        OAuthSettings.Provider provider = requireNonNull(oauth.provider());
        List<String> audiences = Stream.concat(
                        Stream.of(Resources.audience(visit.origin(), catalogue.name())),
                        Stream.ofNullable(provider.audience()))
                .toList();
        return verified.get(credential, provider.issuer(), audiences).flatMap(token -> {
            Set<Scope> scopes = Resources.scopesIn(token.scopes(), catalogue.name());
            return scopes.isEmpty()
                    ? Mono.error(challenges.insufficientScope(Scope.READ, visit, catalogue))
                    : users.admit(token.claims(), catalogue, visit.trace()).map(user -> user.limitedTo(scopes));
        });
    }
}
