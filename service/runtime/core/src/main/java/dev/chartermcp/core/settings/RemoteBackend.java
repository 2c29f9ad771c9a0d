package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backend that someone else runs. Two are equal if the same credentials go to the same places in the same way.
 *
 * @param actAs whose credential it is sent. If that is the user's, none of the operator's is kept here
 * @param credential the operator's token, which belongs to no one scheme
 * @param authHeader the header that carries that exactly as given
 * @param client how that token is fetched, if it is not given
 * @param declared how the catalogue says that credentials are sent
 * @param schemeCredentials the value of each scheme that has its own, by its name
 * @param servers the URL of each of the catalogue's other servers that may be called
 */
public record RemoteBackend(
        URI url,
        ActAs actAs,
        @Nullable Secret credential,
        @Nullable String authHeader,
        @Nullable OAuthClient client,
        Credentials declared,
        Map<String, Secret> schemeCredentials,
        Map<BackendContract.Server, URI> servers,
        BackendTls tls,
        @Nullable BackendProxy proxy) {

    /** Every URL that a credential can be sent to. */
    public Stream<URI> urls() {
        return Stream.of(
                        Stream.of(url),
                        servers.values().stream(),
                        Stream.ofNullable(anyClient()).map(OAuthClient::tokenUrl))
                .flatMap(some -> some);
    }

    /** The server's client at the backend's OAuth server, whosever tokens it gets. */
    public @Nullable OAuthClient anyClient() {
        return actAs instanceof ActAs.Connect connect ? connect.client() : client;
    }

    /** Whether {@code next} has the same URL, acts in the same way, and sends no secret to an origin, or in a way, in which this one does not. */
    public boolean covers(RemoteBackend next) {
        return url.equals(next.url)
                && actAs.equals(next.actAs)
                && CredentialFlow.of(this).containsAll(CredentialFlow.of(next));
    }

    /** Whether the operator has set either half of the pair. */
    static boolean attempted(CharterProperties.Catalogue given) {
        return given.url() != null || given.token() != null;
    }

    static @Nullable RemoteBackend read(SettingsReader reader, Catalogue catalogue) {
        CharterProperties.Catalogue given = reader.properties().of(catalogue.name());
        BackendContract backend = catalogue.backend();
        String prefix = Setting.prefixOf(catalogue);
        URI url = reader.url(prefix + "url", given.url());
        var acting = new ActAsReader(reader, catalogue);
        ActAs actAs = acting.read(url);
        boolean asOperator = !actAs.usesUsersCredential();
        boolean lacksCredential = asOperator
                && backend.credentials().required()
                && given.token() == null
                && given.credentials().isEmpty()
                && !OAuthClient.attempted(given.oauth());
        if (given.url() == null || lacksCredential) {
            reader.problem("%s is missing: %s needs %s."
                    .formatted(
                            lacksCredential ? backend.credentialSetting() : backend.urlSetting(),
                            catalogue.title(),
                            lacksCredential
                                            || (asOperator
                                                    && backend.credentials().required()
                                                    && given.token() != null)
                                    ? "both %s and %s".formatted(backend.urlSetting(), backend.credentialSetting())
                                    : "its base URL"));
        }
        checkCredentials(reader, catalogue, given);
        OAuthClient client = asOperator ? OAuthClient.read(reader, catalogue, url) : null;
        if (asOperator && given.token() != null && OAuthClient.attempted(given.oauth())) {
            reader.problem("%s and %sOAUTH_CLIENT_ID are two ways to get the same token. Set only one."
                    .formatted(backend.credentialSetting(), Catalogue.settingPrefix(catalogue.name())));
        }
        Credentials schemes = acting.schemesFor(actAs);
        Map<BackendContract.Server, URI> servers = new HashMap<>();
        for (BackendContract.Server server : backend.servers()) {
            String own = given.servers().get(server.name());
            URI set = reader.url(Setting.ofServer(catalogue, server).property(), own);
            Optional.ofNullable(set)
                    .or(() -> onOriginOf(url, server.url().replaceFirst("/+$", "")))
                    .ifPresent(found -> servers.put(server, found));
        }
        BackendTls tls = BackendTls.read(reader, prefix + "tls.", given.tls());
        BackendProxy proxy = BackendProxy.read(reader);
        return url == null || lacksCredential
                ? null
                : new RemoteBackend(
                        url,
                        actAs,
                        asOperator ? given.token() : null,
                        // An OAuth token is sent in that header as a Bearer token, and never bare.
                        actAs.usesOAuthTokens() && "Authorization".equalsIgnoreCase(given.authHeader())
                                ? null
                                : given.authHeader(),
                        client,
                        schemes,
                        asOperator ? Map.copyOf(given.credentials()) : Map.of(),
                        Map.copyOf(servers),
                        tls,
                        proxy);
    }

    /** A URL that only a description names, which may be relative, if it leads nowhere but to the operator's backend. */
    static Optional<URI> onOriginOf(@Nullable URI backend, String described) {
        if (backend == null) {
            return Optional.empty();
        }
        try {
            URI root = new URI(backend.getScheme() + "://" + backend.getRawAuthority());
            return Optional.of(described.isEmpty() ? root : new URI(backend + "/").resolve(new URI(described)))
                    .filter(url -> Hosts.originOf(url).equals(Hosts.originOf(backend)))
                    .filter(url -> url.getRawQuery() == null && url.getRawFragment() == null)
                    .map(url -> URI.create(root + url.getRawPath()));
        } catch (URISyntaxException notAUrl) {
            return Optional.empty();
        }
    }

    private static void checkCredentials(
            SettingsReader reader, Catalogue catalogue, CharterProperties.Catalogue given) {
        String prefix = Setting.prefixOf(catalogue);
        var schemes = catalogue.backend().credentials().schemes();
        boolean isOnlyScheme = schemes.size() == 1 && given.authHeader() == null;
        checkValue(
                reader,
                prefix + "token",
                given.token(),
                isOnlyScheme ? schemes.get(0).type() : Credentials.Type.BEARER);
        for (Credentials.Scheme scheme : schemes) {
            checkValue(
                    reader,
                    Setting.ofScheme(catalogue, scheme).property(),
                    given.credentials().get(scheme.name()),
                    scheme.type());
        }
        if (given.authHeader() != null && !given.authHeader().matches("[\\w-]+")) {
            reader.problem(
                    reader.nameOf(prefix + "auth-header") + " must be a header's name alone, such as X-API-Key.");
        }
    }

    private static void checkValue(
            SettingsReader reader, String property, @Nullable Secret given, Credentials.Type type) {
        // Basic encodes whatever it is given.
        if (given == null || type == Credentials.Type.BASIC) {
            return;
        }
        if (!given.value().matches("[ -~]+")) {
            reader.problem(reader.nameOf(property) + " must be printable ASCII, as it is sent in a header.");
        } else if (type == Credentials.Type.COOKIE && given.value().contains(";")) {
            reader.problem(reader.nameOf(property) + " must be one cookie's value, with no semicolon.");
        }
    }
}
