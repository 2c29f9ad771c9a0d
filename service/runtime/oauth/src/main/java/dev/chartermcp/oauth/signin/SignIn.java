package dev.chartermcp.oauth.signin;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.oauth.clients.Client;
import dev.chartermcp.oauth.grants.Codes;
import dev.chartermcp.spi.Scope;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sign-in under way. It travels sealed, in the consent form and then as the provider's {@code state}, so any replica
 * can finish it and an abandoned one costs nothing.
 *
 * @param secret particular to this step of this sign-in
 * @param browser the hash of the cookie of the browser that began it
 * @param approved whether the user has passed the consent page
 * @param registration absent for a client that a metadata document describes
 * @param state the client's own, to be handed back
 */
record SignIn(
        String secret,
        String browser,
        long expiresAt,
        boolean approved,
        String clientName,
        @Nullable Registration registration,
        Codes.Terms terms,
        @Nullable String state,
        String catalogue,
        Set<Scope> scopes) {

    /** What else it takes to register the client again. Its other redirect URIs would not fit in a provider's URL. */
    record Registration(List<String> grantTypes, @Nullable String secretHash) {}

    /** The client as far as this sign-in knows it, so that it can finish whatever has become of the stored one. */
    @Nullable
    Client registeredClient() {
        return registration == null
                ? null
                : new Client(
                        terms.clientId(),
                        clientName,
                        List.of(terms.redirectUri().toString()),
                        registration.grantTypes(),
                        registration.secretHash());
    }

    SignIn asApproved() {
        return new SignIn(
                Unguessable.token(),
                browser,
                expiresAt,
                true,
                clientName,
                registration,
                terms,
                state,
                catalogue,
                scopes);
    }

    /** A restart with other settings may have taken it away since the sign-in began. */
    ServedCatalogue catalogueIn(Catalogues served) {
        return served.named(catalogue)
                .orElseThrow(
                        () -> new RequestRefusedException(400, "INVALID_TARGET", "That service is no longer offered."));
    }

    Callback callback(IncomingRequest incoming) {
        return new Callback(terms.redirectUri(), state, incoming.origin());
    }
}
