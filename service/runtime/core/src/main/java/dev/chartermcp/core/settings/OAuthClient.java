package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The server's own OAuth client at a backend, which gets the operator's token by the client credentials grant, or else its users'.
 *
 * @param scope the scopes to ask for, between spaces; it may be empty
 */
public record OAuthClient(URI tokenUrl, String id, Secret secret, CharterProperties.ClientAuth auth, String scope) {
    static boolean attempted(CharterProperties.BackendOAuth given) {
        return given.clientId() != null || given.clientSecret() != null || given.tokenUrl() != null;
    }

    /** Absent if the operator has set none, or a wrong one. */
    static @Nullable OAuthClient read(SettingsReader reader, Catalogue catalogue, @Nullable URI backend) {
        CharterProperties.Catalogue own = reader.properties().of(catalogue.name());
        CharterProperties.BackendOAuth given = own.oauth();
        if (!attempted(given)) {
            return null;
        }
        String named = Catalogue.settingPrefix(catalogue.name()) + "OAUTH_";
        if (given.clientId() == null || given.clientSecret() == null) {
            reader.problem("%sCLIENT_%s is missing: OAuth client credentials need both an id and a secret."
                    .formatted(named, given.clientId() == null ? "ID" : "SECRET"));
        }
        Optional<Credentials.Scheme> scheme = catalogue.backend().credentials().schemes().stream()
                .filter(one -> one.tokenUrl() != null)
                .findFirst();
        Optional<String> described = scheme.map(Credentials.Scheme::tokenUrl);
        URI tokenUrl = given.tokenUrl() == null
                ? described
                        .flatMap(url -> RemoteBackend.onOriginOf(backend, url))
                        .orElse(null)
                : exactly(reader, Setting.prefixOf(catalogue) + "oauth.token-url", given.tokenUrl());
        if (tokenUrl == null && given.tokenUrl() == null && backend != null) {
            reader.problem(named + "TOKEN_URL is missing."
                    + described
                            .map(
                                    " The catalogue says %s, which is not on the backend's origin. Set it to that if the client's secret may go there."
                                            ::formatted)
                            .orElse(""));
        }
        List<String> scopes = given.scopes().isEmpty()
                ? scheme.map(Credentials.Scheme::scopes).orElse(List.of())
                : given.scopes();
        return tokenUrl == null || given.clientId() == null || given.clientSecret() == null
                ? null
                : new OAuthClient(
                        tokenUrl, given.clientId(), given.clientSecret(), given.clientAuth(), scopeOf(scopes));
    }

    /** OAuth's "scope" for a setting's list, in which "none" stands for no scope. */
    static String scopeOf(List<String> scopes) {
        return scopes.equals(List.of("none")) ? "" : String.join(" ", scopes);
    }

    /** Unlike a base URL, it keeps a final slash. */
    private static @Nullable URI exactly(SettingsReader reader, String property, String url) {
        return reader.url(property, url) == null ? null : URI.create(url);
    }
}
