package dev.chartermcp.oauth.clients;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An OAuth client.
 *
 * @param name as the client gave it, so it proves nothing
 * @param secretHash absent for a public client
 */
public record Client(
        String id,
        String name,
        List<String> redirectUris,
        List<String> grantTypes,
        @Nullable String secretHash) {
    public static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");
    public static final List<String> AUTH_METHODS = List.of("none", "client_secret_basic", "client_secret_post");

    /** Whether {@code id} is the URL of a metadata document rather than an id that we gave out. */
    public static boolean isDocumentUrl(String id) {
        return id.contains(":");
    }

    public boolean refreshes() {
        return grantTypes.contains("refresh_token");
    }

    /** Where to send the browser: the URI asked for if it is this client's, or its only one if none was. */
    public Optional<URI> redirectFor(@Nullable String requested) {
        if (requested == null) {
            return redirectUris.size() == 1 ? Optional.of(URI.create(redirectUris.get(0))) : Optional.empty();
        }
        return redirectUris.stream().anyMatch(registered -> RedirectUris.matches(registered, requested))
                ? Optional.of(URI.create(requested))
                : Optional.empty();
    }
}
