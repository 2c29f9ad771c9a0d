package dev.chartermcp.oauth.provider;

import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.spi.Scope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.springframework.security.oauth2.jwt.JwtClaimNames;

/** Finds a catalogue's scopes in an access token of the provider's, however it writes them. */
public final class ProviderScopes {
    private ProviderScopes() {}

    /** Those in the first claim that has any, so that a user's roles never widen what the client was granted. */
    public static Set<Scope> in(Map<String, ?> claims, OAuthSettings.Provider provider, String catalogue) {
        List<String> prefixes = prefixesFor(claims, provider);
        return sourcesOf(claims, provider)
                .map(claim -> ScopeNames.parse(
                        namesIn(claims, claim)
                                .flatMap(name -> prefixes.stream()
                                        .filter(name::startsWith)
                                        .map(prefix -> name.substring(prefix.length())))
                                .toList(),
                        catalogue))
                .filter(scopes -> !scopes.isEmpty())
                .findFirst()
                .orElse(Set.of());
    }

    /** Every name that was looked at. */
    static List<String> namesIn(Map<String, ?> claims, OAuthSettings.Provider provider) {
        return sourcesOf(claims, provider)
                .flatMap(claim -> namesIn(claims, claim))
                .toList();
    }

    private static Stream<String> namesIn(Map<String, ?> claims, String claim) {
        return Claims.values(claims, claim)
                .flatMap(names -> Stream.of(StringUtils.split(names)))
                .distinct();
    }

    /** In Entra's token for an application that acts for no user, {@code roles} stands where {@code scp} would. */
    private static Stream<String> sourcesOf(Map<String, ?> claims, OAuthSettings.Provider provider) {
        boolean ofApplication = claims.containsKey("tid")
                && !claims.containsKey("scp")
                && !claims.containsKey("scope")
                && !AccessTokenForm.clientOf(claims).isEmpty();
        return provider.scopeClaims().stream().map(claim -> ofApplication && claim.equals("scp") ? "roles" : claim);
    }

    /** With no audience, only the prefix shows that a scope is this server's and not another API's of the same name. */
    private static List<String> prefixesFor(Map<String, ?> claims, OAuthSettings.Provider provider) {
        if (!Claims.has(claims, JwtClaimNames.AUD)) {
            return provider.scopePrefix().isEmpty() ? List.of() : List.of(provider.scopePrefix());
        }
        return Stream.concat(
                        Stream.of("", provider.scopePrefix()),
                        provider.audiences().stream().map(audience -> Strings.CS.appendIfMissing(audience, "/")))
                .toList();
    }
}
