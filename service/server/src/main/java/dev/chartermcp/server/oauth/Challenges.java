package dev.chartermcp.server.oauth;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Endpoints;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Scope;
import org.springframework.stereotype.Component;

/** The values of {@code WWW-Authenticate}, which tell a client where to sign in and what to ask for. */
@Component
public final class Challenges {
    private final boolean oauth;
    private final Resources resources;

    Challenges(Settings settings, Resources resources) {
        this.oauth = settings.oauth().enabled();
        this.resources = resources;
    }

    public String missingCredential(Visit visit, ServedCatalogue catalogue) {
        return oauth ? "Bearer " + whereToSignIn(visit, catalogue) : "Bearer";
    }

    public String invalidCredential(Visit visit, ServedCatalogue catalogue) {
        return withError("invalid_token", visit, catalogue);
    }

    /** It asks for every scope, so that a client which takes the list as it stands keeps what it had. */
    public Denial insufficientScope(Scope needed, Visit visit, ServedCatalogue catalogue) {
        return Denial.lacks(needed).withHeader("WWW-Authenticate", withError("insufficient_scope", visit, catalogue));
    }

    private String withError(String error, Visit visit, ServedCatalogue catalogue) {
        return "Bearer error=\"" + error + "\"" + (oauth ? ", " + whereToSignIn(visit, catalogue) : "");
    }

    /** Clients refuse metadata whose resource is not a prefix of the URL that they called. */
    private String whereToSignIn(Visit visit, ServedCatalogue catalogue) {
        String called = Endpoints.PREFIX.equals(visit.header("X-Forwarded-Prefix"))
                ? Endpoints.PREFIX + visit.path()
                : visit.path();
        String path = resources.atPath(called).isPresent() ? called : Endpoints.pathOf(catalogue.name());
        return "resource_metadata=\"%s\", scope=\"%s\""
                .formatted(
                        visit.origin() + DiscoveryRoutes.PROTECTED_RESOURCE + path,
                        String.join(" ", Resources.scopeNames(catalogue)));
    }
}
