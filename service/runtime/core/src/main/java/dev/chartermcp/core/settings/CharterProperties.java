package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
import dev.chartermcp.spi.contract.Catalogue.Listing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * What an operator may set, as it was typed. {@link Settings} is what follows from it.
 *
 * @param enabled Whether to add Charter to the application.
 * @param environment With "production", the development key is off and the defaults are those for a public server.
 * @param publicUrl The origin that clients use, with no path.
 * @param allowedHosts Values of Host to accept beside loopback and the public URL's, or *.
 * @param corsOrigins The browser origins that may call, or *.
 * @param trustedProxies Addresses or ranges whose forwarding headers name the client's address.
 * @param toolListing Whether to list every tool, or four that search for the others and call them. By default each catalogue says.
 * @param readOnly Whether to serve only the tools that change nothing.
 * @param backendTimeout How long to wait for a backend's whole reply.
 * @param backendProxy An HTTP proxy through which to reach backends, with any user and password in its URL.
 * @param backendNoProxy Names, domains, addresses or ranges to reach without it.
 * @param allowDevKey Whether to accept dev-api-key from this machine, outside production.
 * @param localClaims The groups and roles of the caller on stdio and of the local user, each as claim=value.
 * @param dataDir Where the server's own records are kept.
 * @param redisUrl Keeps the server's records and rate limits in Redis, so that replicas share them.
 * @param messageMemory The heap that all messages in flight may hold between them.
 * @param slowRequestMs A call that takes more milliseconds than this is logged as slow.
 * @param otelExporterOtlpEndpoint An OTLP/HTTP collector to export spans to.
 * @param outboundAllowedHosts Names, addresses or ranges that may be fetched although they are private.
 * @param catalogues Each catalogue's own settings, by its name.
 */
@ConfigurationProperties(CharterProperties.PREFIX)
public record CharterProperties(
        @Variable({}) @DefaultValue("true") boolean enabled,
        @Variable("NODE_ENV") @Nullable String environment,
        @Nullable String publicUrl,
        @DefaultValue List<String> allowedHosts,
        @DefaultValue List<String> corsOrigins,
        @DefaultValue List<String> trustedProxies,
        @DefaultValue Tools tools,
        @Nullable Listing toolListing,
        boolean readOnly,
        // Under the deadline of a tool call, so that a hung backend is named as the cause.
        @Range(min = 100, max = 45_000) @DefaultValue("45s") Duration backendTimeout,
        @Nullable Secret backendProxy,

        @Variable({"BACKEND_NO_PROXY", "NO_PROXY"}) @DefaultValue
        List<String> backendNoProxy,

        boolean allowDevKey,
        @DefaultValue List<String> localClaims,
        @DefaultValue Jwt jwt,
        @DefaultValue Connection connection,
        @DefaultValue OAuth oauth,
        @DefaultValue RateLimit rateLimit,
        @DefaultValue(Variables.DEFAULT_DATA_DIR) String dataDir,
        @Nullable Secret redisUrl,
        @Range(min = 8 << 20, max = 1L << 40) @Nullable DataSize messageMemory,

        @Range(min = 1, max = 3_600_000) @DefaultValue("5000")
        int slowRequestMs,

        @Nullable String otelExporterOtlpEndpoint,
        @DefaultValue List<String> outboundAllowedHosts,
        @DefaultValue Standalone standalone,
        @DefaultValue Map<String, Catalogue> catalogues) {

    public static final String PREFIX = "charter";

    /**
     * Which tools are on, in every catalogue.
     *
     * @param enabled The tools and toolsets to serve. "default" is every toolset that is not opt-in, and "all" is every one.
     * @param disabled Tools and toolsets never to serve.
     */
    public record Tools(
            @DefaultValue List<String> enabled,
            @DefaultValue List<String> disabled) {}

    /**
     * What signs access tokens.
     *
     * @param secret Signs access tokens. At least 32 characters.
     * @param secretPrevious Still accepted on access tokens while a new secret is rolled out.
     */
    public record Jwt(@Nullable Secret secret, @Nullable Secret secretPrevious) {}

    /**
     * What keeps the tokens of users who have connected a backend.
     *
     * @param secret Encrypts them. At least 32 characters.
     * @param secretPrevious Still opens them while a new secret is rolled out.
     */
    public record Connection(
            @Nullable Secret secret, @Nullable Secret secretPrevious) {}

    /**
     * The identity provider.
     *
     * @param issuer An OpenID provider. Without one, users sign in with a key.
     * @param clientId Charter's client at that provider. Without it, Charter only accepts the provider's tokens.
     * @param clientSecret That client's secret.
     * @param audience Audiences to accept on the provider's tokens, beside each catalogue's own.
     * @param allowedClients The only clients whose tokens from the provider are accepted.
     * @param allowedTenants The only values of the tenant claim that are admitted.
     * @param scopePrefix What the provider puts before the name of each scope.
     * @param scopeClaims The claims of the provider's tokens that hold scopes.
     * @param providerParameters More parameters for a brokered sign-in at the provider, each as name=value.
     * @param providerScopes The scopes to ask the provider for.
     * @param sessionHours How long a brokered sign-in lasts if the provider gives no refresh token.
     * @param userClaim The claim that names the user.
     * @param tenantClaim The claim that names the organisation.
     * @param scopeTypeClaim A claim that may give a user the whole organisation's scope.
     */
    public record OAuth(
            @Nullable String issuer,
            @Nullable String clientId,
            @Nullable Secret clientSecret,
            @DefaultValue List<String> audience,
            @DefaultValue List<String> allowedClients,
            @DefaultValue List<String> allowedTenants,
            @Nullable String scopePrefix,
            @DefaultValue({"scope", "scp"}) List<String> scopeClaims,
            @DefaultValue List<String> providerParameters,

            @DefaultValue("openid profile email offline_access")
            String providerScopes,

            @Range(min = 1, max = 24 * 365) @DefaultValue("24")
            int sessionHours,

            @DefaultValue("sub") String userClaim,
            @DefaultValue("org_id") String tenantClaim,
            @Nullable String scopeTypeClaim) {}

    /**
     * Rate limits. The last three are the catalogue's by default.
     *
     * @param max Requests that one caller may make in a window.
     * @param window That window.
     * @param global Requests a minute from all callers together, on this instance. 0 is no limit.
     * @param tool Calls a minute by one caller to one tool. 0 is no limit.
     * @param ai Calls a minute by one caller to all AI tools together. 0 is no limit.
     */
    public record RateLimit(
            @Range(min = 1, max = LimitSettings.MAX_REQUESTS) @DefaultValue("100")
            int max,

            @Range(min = 1_000, max = 86_400_000) @DefaultValue("60s")
            Duration window,

            @Range(min = 0, max = LimitSettings.MAX_REQUESTS) @Nullable
            Integer global,

            @Range(min = 0, max = LimitSettings.MAX_REQUESTS) @Nullable
            Integer tool,

            @Range(min = 0, max = LimitSettings.MAX_REQUESTS) @Nullable
            Integer ai) {}

    /**
     * What applies only where Charter is the whole process.
     *
     * @param port The port to listen on. 0 picks a free one.
     * @param host The address to listen on.
     * @param transport Whether to listen, or to serve the one client that started the process.
     * @param catalogue Over stdio, the one catalogue to serve.
     * @param logLevel The level of Charter's own log lines, and the application's.
     * @param metricsToken The Bearer token for /metrics.
     */
    public record Standalone(
            @Variable({"PORT", "MCP_PORT"}) @Range(min = 0, max = 65_535) @Nullable
            Integer port,

            @Variable("MCP_HOST") @Nullable String host,
            @Variable("MCP_TRANSPORT") @DefaultValue("http") Transport transport,
            @Variable("CATALOGUE") @Nullable String catalogue,
            @Variable("LOG_LEVEL") @Nullable LogLevel logLevel,
            @Variable("METRICS_TOKEN") @Nullable Secret metricsToken) {}

    /**
     * One catalogue.
     *
     * @param url Its backend's base URL.
     * @param token The server's credential for that backend.
     * @param authHeader The header that carries it exactly as given.
     * @param api Which of the backend's APIs to call, where the catalogue knows several.
     * @param actAs Whose credential the backend is called with: service, header:Name, own-key, exchange or connect.
     * @param keyCheck With own-key, the read that checks a user's key.
     * @param keyUser The field of its reply that names the user.
     * @param keyScheme The one of the catalogue's schemes in which such a key is sent.
     * @param credentials The credential of each scheme that the catalogue declares, by its name.
     * @param servers The base URL of each other server that the catalogue declares, by its name.
     * @param platformMode One of the catalogue's modes.
     * @param toolsEnabled Replaces the general list of enabled tools.
     * @param toolsDisabled Adds to the general list of disabled tools.
     * @param toolListing Replaces the general choice of how tools are listed.
     * @param allowedUsers The identity provider's users to admit without asking the backend.
     * @param userClaims Groups and roles by user, each as "user claim=value".
     * @param apiKey Over stdio, the caller's key, where the backend issues keys, callers have organisations, or with own-key.
     * @param userId Over stdio, who is calling in any other catalogue. With header:Name, also whom the local key stands for.
     */
    public record Catalogue(
            @Nullable String url,
            @Nullable Secret token,
            @Nullable String authHeader,
            @Nullable String api,
            @Nullable String actAs,
            @Nullable String keyCheck,
            @Nullable String keyUser,
            @Nullable String keyScheme,
            @DefaultValue Map<String, Secret> credentials,
            @DefaultValue Map<String, String> servers,
            @DefaultValue BackendOAuth oauth,
            @DefaultValue Tls tls,
            @Nullable String platformMode,
            @DefaultValue List<String> toolsEnabled,
            @DefaultValue List<String> toolsDisabled,
            @Nullable Listing toolListing,
            @DefaultValue List<String> allowedUsers,
            @DefaultValue List<String> userClaims,
            @Nullable Secret apiKey,
            @Nullable String userId) {
        private static final Catalogue UNSET = new Catalogue(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Map.of(),
                Map.of(),
                new BackendOAuth(null, null, null, null, null, ClientAuth.BASIC, List.of()),
                new Tls(null, null, null, null),
                null,
                List.of(),
                List.of(),
                null,
                List.of(),
                List.of(),
                null,
                null);
    }

    /**
     * The OAuth client with which the server gets tokens for a backend: its own, or its users'.
     *
     * @param clientId The server's client at the backend's authorization server.
     * @param clientSecret That client's secret.
     * @param tokenUrl Where tokens are issued, unless the catalogue names a place on the backend's origin.
     * @param authorizeUrl With connect, where a user authorises the server.
     * @param audience With exchange, what the identity provider calls the backend.
     * @param clientAuth Whether the id and secret go in a Basic header or in the request's body.
     * @param scopes The scopes to ask for in place of the catalogue's, or "none".
     */
    public record BackendOAuth(
            @Nullable String clientId,
            @Nullable Secret clientSecret,
            @Nullable String tokenUrl,
            @Nullable String authorizeUrl,
            @Nullable String audience,
            @DefaultValue("basic") ClientAuth clientAuth,
            @DefaultValue List<String> scopes) {}

    /**
     * TLS with a backend. Each file is in PEM.
     *
     * @param caFile Certificates to trust beside the JVM's own.
     * @param certFile A client certificate, and then its issuers.
     * @param keyFile That certificate's key, unless it is in the same file.
     * @param keyPassword The password of an encrypted key.
     */
    public record Tls(
            @Nullable String caFile,
            @Nullable String certFile,
            @Nullable String keyFile,
            @Nullable Secret keyPassword) {}

    public enum ClientAuth {
        BASIC,
        BODY
    }

    public enum Transport {
        HTTP,
        STDIO
    }

    public enum LogLevel {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    public boolean inProduction() {
        return "production".equalsIgnoreCase(environment);
    }

    /** What is set for one catalogue, which may be nothing. */
    public Catalogue of(String catalogue) {
        return catalogues.getOrDefault(catalogue, Catalogue.UNSET);
    }
}
