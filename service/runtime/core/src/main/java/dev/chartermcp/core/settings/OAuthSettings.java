package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.common.Variables;
import java.net.URI;
import java.time.Duration;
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
    private static final int MIN_SECRET_LENGTH = 32;

    /**
     * An OpenID provider.
     *
     * @param clientId present if Charter brokers sign-ins to it; absent if it only accepts the provider's tokens
     * @param audience accepted on the provider's tokens, beside each catalogue's own
     * @param scopeTypeClaim the claim that may give a user the whole organisation's scope
     * @param sessionLength how long a brokered sign-in lasts if the provider gives no refresh token to check it with
     */
    public record Provider(
            String issuer,
            @Nullable String clientId,
            @Nullable Secret clientSecret,
            @Nullable String audience,
            String scopes,
            String userClaim,
            String tenantClaim,
            @Nullable String scopeTypeClaim,
            Duration sessionLength) {}

    static OAuthSettings read(Variables variables, boolean overHttp) {
        boolean enabled = overHttp
                && (!variables.production() || variables.text("PUBLIC_URL").isPresent());
        var settings = new OAuthSettings(
                enabled,
                readSecret(variables, "JWT_SECRET"),
                readSecret(variables, "JWT_SECRET_PREVIOUS"),
                readProvider(variables));
        if (overHttp && !enabled && settings.provider != null) {
            variables.problem("PUBLIC_URL is missing: in production, OAUTH_ISSUER has no effect without it.");
        }
        if (settings.issuesTokens() && settings.secret == null && variables.production()) {
            variables.problem("JWT_SECRET is missing: PUBLIC_URL turns OAuth on, and it signs the tokens."
                    + " \"openssl rand -hex 32\" makes one.");
        }
        return settings;
    }

    /** Whether Charter is the authorization server, rather than only a resource server. */
    public boolean issuesTokens() {
        return enabled && (provider == null || provider.clientId() != null);
    }

    private static @Nullable Secret readSecret(Variables variables, String name) {
        Secret secret = Secret.read(variables, name);
        if (secret != null && secret.value().length() < MIN_SECRET_LENGTH) {
            variables.problem("%s must have at least %d characters.".formatted(name, MIN_SECRET_LENGTH));
        }
        return secret;
    }

    private static @Nullable Provider readProvider(Variables variables) {
        String clientId = variables.text("OAUTH_CLIENT_ID").orElse(null);
        Secret clientSecret = Secret.read(variables, "OAUTH_CLIENT_SECRET");
        if (clientSecret != null && clientId == null) {
            variables.problem("OAUTH_CLIENT_ID is missing: OAUTH_CLIENT_SECRET has no effect without it.");
        }
        if (clientId != null && variables.text("OAUTH_ISSUER").isEmpty()) {
            variables.problem("OAUTH_ISSUER is missing: OAUTH_CLIENT_ID has no effect without it.");
        }
        URI url = variables.url("OAUTH_ISSUER").orElse(null);
        if (url == null) {
            return null;
        }
        if (variables.production() && url.getScheme().equals("http") && !Hosts.isLoopback(url.getAuthority())) {
            variables.problem("OAUTH_ISSUER must be https in production.");
        }
        return new Provider(
                // As typed: to a provider, a final slash makes another issuer.
                variables.text("OAUTH_ISSUER").orElseThrow(),
                clientId,
                clientSecret,
                variables.text("OAUTH_AUDIENCE").orElse(null),
                variables.text("OAUTH_PROVIDER_SCOPES").orElse("openid profile email offline_access"),
                variables.text("OAUTH_USER_CLAIM").orElse("sub"),
                variables.text("OAUTH_TENANT_CLAIM").orElse("org_id"),
                variables.text("OAUTH_SCOPE_TYPE_CLAIM").orElse(null),
                Duration.ofHours(variables.integer("OAUTH_SESSION_HOURS", 24, 1, 24 * 365)));
    }
}
