package dev.chartermcp.core.auth;

import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Scope;
import java.util.List;
import org.springframework.stereotype.Component;

/** The values of {@code WWW-Authenticate}, which tell a client where to sign in and what to ask for. */
@Component
public final class Challenges {
    /** What the path of an endpoint's metadata starts with. */
    public static final String PROTECTED_RESOURCE = "/.well-known/oauth-protected-resource";

    private final boolean oauth;
    private final String scopePrefix;
    private final Endpoints endpoints;

    Challenges(Settings settings, Endpoints endpoints) {
        this.oauth = settings.oauth().enabled();
        this.scopePrefix = settings.oauth().scopePrefix();
        this.endpoints = endpoints;
    }

    public String missingCredential(IncomingRequest incoming, ServedCatalogue catalogue) {
        return oauth ? "Bearer " + whereToSignIn(incoming, catalogue) : "Bearer";
    }

    public String invalidCredential(IncomingRequest incoming, ServedCatalogue catalogue) {
        return withError("invalid_token", incoming, catalogue);
    }

    /** It asks for every scope, so that a client which takes the list as it stands keeps what it had. */
    public RequestRefusedException insufficientScope(
            Scope needed, IncomingRequest incoming, ServedCatalogue catalogue) {
        return RequestRefusedException.lacks(needed)
                .withHeader("WWW-Authenticate", withError("insufficient_scope", incoming, catalogue));
    }

    /** The catalogue's scopes as its authorization server names them. */
    public List<String> scopesToAskFor(ServedCatalogue catalogue) {
        return ScopeNames.of(catalogue).stream().map(scopePrefix::concat).toList();
    }

    private String withError(String error, IncomingRequest incoming, ServedCatalogue catalogue) {
        return "Bearer error=\"" + error + "\"" + (oauth ? ", " + whereToSignIn(incoming, catalogue) : "");
    }

    /** Clients refuse metadata whose resource is not a prefix of the URL that they called. */
    private String whereToSignIn(IncomingRequest incoming, ServedCatalogue catalogue) {
        String called = Endpoints.PREFIX.equals(incoming.header("X-Forwarded-Prefix"))
                ? Endpoints.PREFIX + incoming.path()
                : incoming.path();
        String path = endpoints.catalogueAt(called).isPresent() ? called : Endpoints.pathOf(catalogue.name());
        return "resource_metadata=\"%s\", scope=\"%s\""
                .formatted(incoming.origin() + PROTECTED_RESOURCE + path, String.join(" ", scopesToAskFor(catalogue)));
    }
}
