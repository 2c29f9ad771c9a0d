package dev.chartermcp.oauth.signin;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.clients.Client;
import dev.chartermcp.oauth.clients.ClientDocuments;
import dev.chartermcp.oauth.clients.Clients;
import dev.chartermcp.oauth.grants.Codes;
import dev.chartermcp.spi.Scope;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Checks what a client asks for at {@code /oauth/authorize}, and shows the user the consent page. */
@Component
final class AuthorizationRequests {
    private static final int MAX_STATE_LENGTH = 2_048;

    private final Clients clients;
    private final ClientDocuments documents;
    private final Resources resources;
    private final ConsentPage page;
    private final Clock clock;

    AuthorizationRequests(
            Clients clients, ClientDocuments documents, Resources resources, ConsentPage page, Clock clock) {
        this.clients = clients;
        this.documents = documents;
        this.resources = resources;
        this.page = page;
        this.clock = clock;
    }

    /** Until the client and its address are known to belong together, a fault is shown here and sent nowhere. */
    Mono<ServerResponse> begin(ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        MultiValueMap<String, String> query = request.queryParams();
        String clientId = requireNonNullElse(query.getFirst("client_id"), "");
        return (Client.isDocumentUrl(clientId)
                        ? documents.find(clientId, incoming.source())
                        : clients.beginSignIn(clientId, incoming.source().name()))
                .switchIfEmpty(Mono.error(() -> new RequestRefusedException(
                        400, "UNKNOWN_CLIENT", "The application that sent you here could not be identified.")))
                .flatMap(client -> {
                    URI redirect = client.redirectFor(query.getFirst("redirect_uri"))
                            .orElseThrow(
                                    () -> new RequestRefusedException(
                                            400,
                                            "INVALID_REDIRECT_URI",
                                            "The application asked for your access to be sent to an address that is not its own."));
                    var callback = new Callback(redirect, query.getFirst("state"), incoming.origin());
                    ResponseCookie cookie = SignIns.cookie(request);
                    return Mono.defer(() -> page.show(check(query, client, callback, cookie), cookie, null))
                            .onErrorResume(OAuthException.class, failure -> callback.withError(failure.error()));
                });
    }

    private SignIn check(MultiValueMap<String, String> query, Client client, Callback callback, ResponseCookie cookie) {
        AuthorizationRequest asked =
                OAuthException.parsing(() -> AuthorizationRequest.parse(query), OAuth2Error.INVALID_REQUEST);
        if (!MultivaluedMapUtils.getKeysWithMoreThanOneValue(query, Set.of("resource"))
                .isEmpty()) {
            throw new OAuthException(OAuth2Error.INVALID_REQUEST, "A parameter is repeated.");
        }
        if (!ResponseType.CODE.equals(asked.getResponseType())) {
            throw new OAuthException(OAuth2Error.UNSUPPORTED_RESPONSE_TYPE, "response_type must be code.");
        }
        if (asked.getCodeChallenge() == null
                || !CodeChallengeMethod.S256.equals(asked.getCodeChallengeMethod())
                || !asked.getCodeChallenge().getValue().matches("[\\w-]{43}")) {
            throw new OAuthException(OAuth2Error.INVALID_REQUEST, "PKCE is required, with code_challenge_method S256.");
        }
        if (callback.state() != null && callback.state().length() > MAX_STATE_LENGTH) {
            throw new OAuthException(OAuth2Error.INVALID_REQUEST, "state is over " + MAX_STATE_LENGTH + " characters.");
        }
        // Clients add scopes of their own habit, such as openid, which are ignored.
        List<String> scopeNames =
                asked.getScope() == null ? List.of() : asked.getScope().toStringList();
        ServedCatalogue catalogue = resources.requested(asked.getResources(), scopeNames, callback.issuer());
        Set<Scope> scopes = ScopeNames.parse(scopeNames, catalogue.name());
        return new SignIn(
                Unguessable.token(),
                Digests.sha256(cookie.getValue()),
                clock.millis() + SignIns.LIFETIME.toMillis(),
                false,
                client.name(),
                Client.isDocumentUrl(client.id())
                        ? null
                        : new SignIn.Registration(client.grantTypes(), client.secretHash()),
                new Codes.Terms(
                        client.id(),
                        client.refreshes(),
                        callback.uri(),
                        asked.getCodeChallenge().getValue()),
                callback.state(),
                catalogue.name(),
                scopes.equals(Set.of(Scope.READ)) ? scopes : ScopeNames.neededBy(catalogue));
    }
}
