package dev.chartermcp.server.oauth.signin;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.oauth.grants.Codes;
import dev.chartermcp.server.tools.Catalogues;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Scope;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sign-in under way. It travels sealed, in the consent form and then as the provider's {@code state}, so any replica
 * can finish it and an abandoned one costs nothing.
 *
 * @param secret particular to this step of this sign-in
 * @param browser the hash of the cookie of the browser that began it
 * @param approved whether the user has passed the consent page
 * @param state the client's own, to be handed back
 */
record SignIn(
        String secret,
        String browser,
        long expiresAt,
        boolean approved,
        String clientName,
        Codes.Terms terms,
        @Nullable String state,
        String catalogue,
        Set<Scope> scopes) {

    SignIn asApproved() {
        return new SignIn(Unguessable.token(), browser, expiresAt, true, clientName, terms, state, catalogue, scopes);
    }

    /** A restart with other settings may have taken it away since the sign-in began. */
    ServedCatalogue catalogueIn(Catalogues served) {
        return served.named(catalogue)
                .orElseThrow(() -> new Denial(400, "INVALID_TARGET", "That service is no longer offered."));
    }

    Callback callback(Visit visit) {
        return new Callback(terms.redirectUri(), state, visit.origin());
    }
}
