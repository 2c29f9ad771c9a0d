package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.connect.ConnectLinks;
import dev.chartermcp.oauth.connect.Connection;
import dev.chartermcp.oauth.connect.UserConnections;
import dev.chartermcp.oauth.grants.Seal;
import dev.chartermcp.spi.ToolException;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Sends a signed-in user to a backend's OAuth server, and keeps the tokens that they come back with. What waits for them is sealed
 * by the state and the browser's cookie together, so no other browser can finish it and a copy of the store cannot read it.
 */
@Component
final class BackendAuthorizations {

    private static final int MAX_UNDER_WAY = 20_000;

    /** {@code signIn} is the one to finish afterwards; it is absent for a user who came by a link. */
    record UnderWay(SignedIn user, @Nullable SignIn signIn, String verifier) {}

    private final RecordRepository<String> repository;
    private final UserConnections connections;

    BackendAuthorizations(Store store, UserConnections connections) {
        repository = new RecordRepository<>(store, "backend-authorization", String.class);
        this.connections = connections;
    }

    /** Whether the user has still to authorise this server there. */
    Mono<Boolean> isNeeded(SignedIn user, ServedCatalogue catalogue) {
        return catalogue.settings().actAs() instanceof ActAs.Connect
                ? connections.isConnected(user.caller(), catalogue).map(connected -> !connected)
                : Mono.just(false);
    }

    Mono<ServerResponse> leave(
            SignedIn user, @Nullable SignIn signIn, ServedCatalogue catalogue, ServerRequest request) {
        var settings = (ActAs.Connect) catalogue.settings().actAs();
        var underWay = new UnderWay(user, signIn, Unguessable.token());
        String state = Unguessable.token();
        URI there = new AuthorizationRequest.Builder(
                        ResponseType.CODE, new ClientID(settings.client().id()))
                .endpointURI(settings.authorizeUrl())
                .redirectionURI(callbackOf(catalogue, request))
                .scope(
                        settings.client().scope().isEmpty()
                                ? null
                                : Scope.parse(settings.client().scope()))
                .state(new State(state))
                .codeChallenge(new CodeVerifier(underWay.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI();
        String sealed = sealOf(state, catalogue, request).close(Json.MAPPER.writeValueAsString(underWay));
        return repository
                .addFor(Connection.idOf(user.caller()), MAX_UNDER_WAY, Digests.sha256(state), sealed, SignIns.LIFETIME)
                .then(Callback.redirect(there));
    }

    /** What the browser that comes back had begun. It is given once, and otherwise this fails with a 403. */
    Mono<UnderWay> resume(ServedCatalogue catalogue, ServerRequest request) {
        String state = request.queryParam("state").orElse("");
        String id = Digests.sha256(state);
        return repository
                .get(id)
                .flatMap(kept ->
                        Mono.justOrEmpty(sealOf(state, catalogue, request).open(kept)))
                .filterWhen(json -> repository.take(id).hasElement())
                .map(json -> Json.MAPPER.readValue(json, UnderWay.class))
                .switchIfEmpty(Mono.error(SignIns::stale));
    }

    Mono<Void> redeem(String code, UnderWay underWay, ServedCatalogue catalogue, ServerRequest request) {
        String title = catalogue.contract().title();
        return catalogue
                .backend()
                .userTokens()
                .redeem(code, underWay.verifier(), callbackOf(catalogue, request))
                .onErrorMap(
                        UserTokenEndpoint.RefusedException.class,
                        refused -> new RequestRefusedException(
                                403, "CONNECT_FAILED", "%s gave no token: %s.".formatted(title, refused.getMessage())))
                .onErrorMap(
                        ToolException.class,
                        failure -> RequestRefusedException.unavailable(String.valueOf(failure.getMessage())))
                .flatMap(issued -> connections.connect(
                        underWay.user().caller(),
                        catalogue,
                        issued,
                        IncomingRequest.of(request).trace()));
    }

    private static Seal sealOf(String state, ServedCatalogue catalogue, ServerRequest request) {
        return new Seal(
                String.join("\n", catalogue.name(), SignIns.cookie(request).getValue(), state));
    }

    private static URI callbackOf(ServedCatalogue catalogue, ServerRequest request) {
        return URI.create(IncomingRequest.of(request).origin() + ConnectLinks.callbackOf(catalogue.name()));
    }
}
