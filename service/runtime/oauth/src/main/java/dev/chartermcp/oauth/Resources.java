package dev.chartermcp.oauth;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.Scope;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Names catalogues as OAuth does: by resource URL and by scope. */
@Component
public final class Resources {
    private final Catalogues catalogues;
    private final Endpoints endpoints;

    Resources(Catalogues catalogues, Endpoints endpoints) {
        this.catalogues = catalogues;
        this.endpoints = endpoints;
    }

    public static String audience(String origin, String catalogue) {
        return origin + Endpoints.pathOf(catalogue);
    }

    /** Such as {@code miadi:read miadi:write}. */
    public static List<String> scopeNames(String catalogue, Set<Scope> scopes) {
        return scopes.stream()
                .sorted()
                .map(scope -> catalogue + ":" + scope.wireName())
                .toList();
    }

    /** What the catalogue's enabled tools need. */
    public static Set<Scope> scopesOf(ServedCatalogue catalogue) {
        return catalogue.settings().tools().stream().anyMatch(tool -> tool.scope() == Scope.WRITE)
                ? Scope.ALL
                : Set.of(Scope.READ);
    }

    static List<String> scopeNames(ServedCatalogue catalogue) {
        return scopeNames(catalogue.name(), scopesOf(catalogue));
    }

    /** Those of {@code names} that are the catalogue's. Writing includes reading. */
    public static Set<Scope> scopesIn(Collection<String> names, String catalogue) {
        if (names.contains(catalogue + ":" + Scope.WRITE.wireName())) {
            return Scope.ALL;
        }
        return names.contains(catalogue + ":" + Scope.READ.wireName()) ? Set.of(Scope.READ) : Set.of();
    }

    /** The catalogue that a request asks for: by any spelling of its endpoints, else by its scopes, else the first. */
    public ServedCatalogue requested(@Nullable List<URI> resources, Collection<String> scopes, String origin) {
        if (resources == null || resources.isEmpty()) {
            return byScopes(scopes);
        }
        List<ServedCatalogue> named = resources.stream()
                .map(resource -> at(resource, origin))
                .distinct()
                .toList();
        if (named.size() > 1) {
            throw new OAuthException(OAuth2Error.INVALID_TARGET, "A token is for one catalogue only.");
        }
        return named.get(0);
    }

    /** The first catalogue that one of the scopes names, else the first of all. */
    ServedCatalogue byScopes(Collection<String> scopes) {
        return catalogues.all().stream()
                .filter(catalogue -> !scopesIn(scopes, catalogue.name()).isEmpty())
                .findFirst()
                .orElse(catalogues.first());
    }

    /** The catalogue whose endpoint is at {@code path}, which has no final slash. */
    Optional<ServedCatalogue> atPath(String path) {
        return Optional.ofNullable(endpoints.at(path))
                .filter(endpoint -> endpoint.legacyMethod() == null)
                .map(Endpoints.Endpoint::catalogue);
    }

    private ServedCatalogue at(URI resource, String origin) {
        return Optional.ofNullable(resource.getRawPath())
                .filter(path -> Hosts.canonicalOrigin(resource.getScheme() + "://" + resource.getRawAuthority())
                        .equals(origin))
                .flatMap(path -> atPath(path.replaceFirst("/$", "")))
                .orElseThrow(() -> new OAuthException(
                        OAuth2Error.INVALID_TARGET, "The resource is not an endpoint of this server."));
    }
}
