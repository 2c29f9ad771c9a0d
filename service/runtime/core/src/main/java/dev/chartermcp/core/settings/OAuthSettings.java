package dev.chartermcp.core.settings;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How users sign in. In production OAuth is on only with a public URL.
 *
 * @param secret absent outside production if one is to be generated and kept
 * @param previousSecret still accepted on access tokens, while a new one is rolled out
 * @param provider absent if users sign in with a key
 */
public record OAuthSettings(
        boolean enabled,
        @Nullable Secret secret,
        @Nullable Secret previousSecret,
        @Nullable Provider provider) {
    /**
     * An OpenID provider.
     *
     * @param clientId present if Charter brokers sign-ins to it; absent if it only accepts the provider's tokens
     * @param sharedByTenants whether the issuer is only where the metadata is, and each tenant signs under its own
     * @param audiences accepted on the provider's tokens, beside each catalogue's own
     * @param allowedClients the only ones whose access tokens are accepted; empty for any
     * @param allowedTenants the only values of the tenant claim that are admitted; empty for any
     * @param scopePrefix what the provider puts before the name of each scope; often empty
     * @param scopeClaims where an access token's scopes are, first choice first
     * @param parameters added to a brokered sign-in. One with an empty value is not sent
     * @param scopeTypeClaim the claim that may give a user the whole organisation's scope
     * @param sessionLength how long a brokered sign-in lasts if the provider gives no refresh token to check it with
     */
    public record Provider(
            String issuer,
            @Nullable String clientId,
            @Nullable Secret clientSecret,
            boolean sharedByTenants,
            List<String> audiences,
            List<String> allowedClients,
            List<String> allowedTenants,
            String scopePrefix,
            List<String> scopeClaims,
            Map<String, String> parameters,
            String scopes,
            String userClaim,
            String tenantClaim,
            @Nullable String scopeTypeClaim,
            Duration sessionLength) {}

    static OAuthSettings read(SettingsReader reader, boolean overHttp) {
        CharterProperties given = reader.properties();
        boolean atTheRoot = !reader.hasBasePath();
        boolean enabled = overHttp && atTheRoot && (!given.inProduction() || given.publicUrl() != null);
        var settings = new OAuthSettings(
                enabled,
                reader.longSecret("charter.jwt.secret", given.jwt().secret()),
                reader.longSecret("charter.jwt.secret-previous", given.jwt().secretPrevious()),
                ProviderReader.read(reader));
        if (overHttp && !atTheRoot && (given.publicUrl() != null || settings.provider != null)) {
            reader.problem(
                    "spring.webflux.base-path is set, and sign-in works only at the root. Unset it, or use keys alone, with no PUBLIC_URL or OAUTH_ISSUER.");
        }
        if (overHttp && atTheRoot && !enabled && settings.provider != null) {
            reader.problem("PUBLIC_URL is missing: in production, OAUTH_ISSUER has no effect without it.");
        }
        if (settings.issuesTokens()
                && settings.secret == null
                && reader.properties().inProduction()) {
            reader.problem("JWT_SECRET is missing: PUBLIC_URL turns OAuth on, and it signs the tokens."
                    + " \"openssl rand -hex 32\" makes one.");
        }
        return settings;
    }

    /** Whether Charter is the authorization server, rather than only a resource server. */
    public boolean issuesTokens() {
        return enabled && (provider == null || provider.clientId() != null);
    }

    /** What a client must put before the name of a scope that it asks for. */
    public String scopePrefix() {
        return provider == null || issuesTokens() ? "" : provider.scopePrefix();
    }
}
