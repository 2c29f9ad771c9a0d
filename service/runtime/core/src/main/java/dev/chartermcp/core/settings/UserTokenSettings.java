package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.Catalogue;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads what {@code exchange} and {@code connect} need. If that is not all there, no caller would have a credential. */
final class UserTokenSettings {

    private static final ActAs NOBODY = new ActAs.WithoutSignIn();

    private final SettingsReader reader;
    private final Catalogue catalogue;
    private final CharterProperties general;
    private final CharterProperties.BackendOAuth own;
    private final String prefix;

    UserTokenSettings(SettingsReader reader, Catalogue catalogue) {
        this.reader = reader;
        this.catalogue = catalogue;
        general = reader.properties();
        own = general.of(catalogue.name()).oauth();
        prefix = Catalogue.settingPrefix(catalogue.name());
    }

    ActAs exchange() {
        if (reader.isOverStdio()) {
            return NOBODY;
        }
        require(general.oauth().issuer(), "OAUTH_ISSUER", "exchange asks the identity provider for each user's token");
        boolean hasOwnClient = own.clientId() != null || general.oauth().clientId() == null;
        String id = hasOwnClient ? own.clientId() : general.oauth().clientId();
        Secret secret = hasOwnClient ? own.clientSecret() : general.oauth().clientSecret();
        String named = (hasOwnClient ? prefix : "") + "OAUTH_CLIENT_";
        require(id, named + "ID", "exchange needs a client at the identity provider that may exchange tokens");
        require(secret, named + "SECRET", "only a client with a secret can exchange tokens");
        require(own.audience(), prefix + "OAUTH_AUDIENCE", "it names the backend to the identity provider");
        if (own.tokenUrl() != null) {
            reader.problem("%sOAUTH_TOKEN_URL has no effect with exchange, which asks OAUTH_ISSUER. Unset it."
                    .formatted(prefix));
        }
        return id == null || secret == null || own.audience() == null
                ? NOBODY
                : new ActAs.Exchange(id, secret, own.clientAuth(), own.audience(), OAuthClient.scopeOf(own.scopes()));
    }

    /** {@code backend} is absent if its setting is wrong. */
    ActAs connect(@Nullable URI backend) {
        if (reader.isOverStdio()) {
            return NOBODY;
        }
        if (general.inProduction()) {
            require(general.publicUrl(), "PUBLIC_URL", "with connect, users' browsers come to this server");
        }
        if (reader.hasBasePath()) {
            reader.problem("spring.webflux.base-path is set, and connect works only at the root.");
        }
        if (general.oauth().issuer() != null) {
            require(
                    general.oauth().clientId(),
                    "OAUTH_CLIENT_ID",
                    "with connect, a browser must sign in to this server");
        }
        if (!OAuthClient.attempted(own)) {
            reader.problem(
                    ("%1$sOAUTH_CLIENT_ID, %1$sOAUTH_CLIENT_SECRET and %1$sOAUTH_TOKEN_URL are missing: connect needs a client"
                                    + " at the backend's OAuth server, with the redirect URI <this server>/oauth/connect/%2$s/callback.")
                            .formatted(prefix, catalogue.name()));
        }
        OAuthClient client = OAuthClient.read(reader, catalogue, backend);
        URI authorizeUrl = authorizeUrl();
        List<Secret> secrets = secrets();
        return client == null || authorizeUrl == null ? NOBODY : new ActAs.Connect(client, authorizeUrl, secrets);
    }

    /** It may have a query, as some servers give a refresh token only when asked in a way of their own. */
    private @Nullable URI authorizeUrl() {
        String given = own.authorizeUrl();
        require(given, prefix + "OAUTH_AUTHORIZE_URL", "it is where a user authorises this server at the backend");
        String property = Setting.prefixOf(catalogue) + "oauth.authorize-url";
        if (given == null || reader.url(property, StringUtils.substringBefore(given, '?')) == null) {
            return null;
        }
        try {
            return new URI(StringUtils.substringBefore(given, '#'));
        } catch (URISyntaxException malformed) {
            reader.problem(reader.nameOf(property) + " has a query that is not percent-encoded.");
            return null;
        }
    }

    private List<Secret> secrets() {
        CharterProperties.Connection given = general.connection();
        if (general.inProduction() || general.redisUrl() != null || given.secretPrevious() != null) {
            require(
                    given.secret(),
                    "CONNECTION_SECRET",
                    "it encrypts users' tokens. \"openssl rand -hex 32\" makes one");
        }
        return Stream.of(reader.longSecret("charter.connection.secret", given.secret()), given.secretPrevious())
                .filter(Objects::nonNull)
                .toList();
    }

    private void require(@Nullable Object value, String setting, String why) {
        if (value == null) {
            reader.problem("%s is missing: %s.".formatted(setting, why));
        }
    }
}
