package dev.chartermcp.oauth;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Hosts;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the catalogue that an OAuth request means, by resource URL or by scope. */
@Component
public final class Resources {
    private static final Pattern URL = Pattern.compile("(\\w++://[^/?#]++)([^?#]*+)(?:\\?[^#]*+)?");

    private final Catalogues catalogues;
    private final Endpoints endpoints;

    Resources(Catalogues catalogues, Endpoints endpoints) {
        this.catalogues = catalogues;
        this.endpoints = endpoints;
    }

    public static String audience(String origin, String catalogue) {
        return origin + Endpoints.pathOf(catalogue);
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
    public ServedCatalogue byScopes(Collection<String> scopes) {
        return catalogues.all().stream()
                .filter(catalogue -> !ScopeNames.parse(scopes, catalogue.name()).isEmpty())
                .findFirst()
                .orElse(catalogues.first());
    }

    /** The catalogue of which a URL is an endpoint, in any spelling and with any query. */
    public Optional<ServedCatalogue> catalogueAt(String resource, String origin) {
        Matcher url = URL.matcher(resource);
        return url.matches() && Hosts.canonicalOrigin(url.group(1)).equals(origin)
                ? endpoints.catalogueAt(Strings.CS.removeEnd(url.group(2), "/"))
                : Optional.empty();
    }

    private ServedCatalogue at(URI resource, String origin) {
        return catalogueAt(resource.toString(), origin)
                .orElseThrow(() -> new OAuthException(
                        OAuth2Error.INVALID_TARGET, "The resource is not an endpoint of this server."));
    }
}
