package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.web.Admissions;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.JsonEndpoints;
import dev.chartermcp.oauth.connect.ConnectLinks;
import dev.chartermcp.oauth.connect.UserConnections;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** The routes of each catalogue that acts by {@code connect}. */
@Component
final class ConnectionRoutes implements RouteProvider {

    private final Catalogues catalogues;
    private final ConnectionChanges changes;
    private final ConnectionPage page;
    private final BackendAuthorizations atBackend;
    private final Approvals approvals;
    private final UserConnections connections;
    private final Authenticator authenticator;
    private final Admissions admissions;
    private final JsonEndpoints json;
    private final PageErrors errors;

    ConnectionRoutes(
            Catalogues catalogues,
            ConnectionChanges changes,
            ConnectionPage page,
            BackendAuthorizations atBackend,
            Approvals approvals,
            UserConnections connections,
            Authenticator authenticator,
            Admissions admissions,
            JsonEndpoints json,
            PageErrors errors) {
        this.catalogues = catalogues;
        this.changes = changes;
        this.page = page;
        this.atBackend = atBackend;
        this.approvals = approvals;
        this.connections = connections;
        this.authenticator = authenticator;
        this.admissions = admissions;
        this.json = json;
        this.errors = errors;
    }

    @Override
    public void addTo(RouterFunctions.Builder routes) {
        catalogues.all().stream()
                .filter(catalogue -> catalogue.settings().actAs() instanceof ActAs.Connect)
                .map(ServedCatalogue::name)
                .forEach(
                        name -> addTo(routes, name, () -> catalogues.named(name).orElseThrow()));
    }

    private void addTo(RouterFunctions.Builder routes, String name, Supplier<ServedCatalogue> current) {
        String path = ConnectLinks.pathOf(name);
        routes.GET(path, errors.ofConnection(request -> changes.openLink(current.get(), request)))
                .POST(
                        path,
                        errors.ofConnection(
                                request -> SignInRoutes.formOf(request).flatMap(form -> changes.submit(form, request))))
                .DELETE(path, json.of(200, request -> disconnect(current.get(), IncomingRequest.of(request))))
                .GET(ConnectLinks.callbackOf(name), errors.ofConnection(request -> comeBack(current.get(), request)))
                .GET(
                        "/oauth/disconnect/" + name,
                        errors.ofConnection(request -> page.ask(current.get(), null, request, null)));
    }

    private Mono<ServerResponse> comeBack(ServedCatalogue catalogue, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        String code = request.queryParam("code").orElse("");
        return atBackend.resume(catalogue, request).flatMap(underWay -> {
            SignIn signIn = underWay.signIn();
            if (code.isEmpty()) {
                return signIn == null
                        ? Mono.error(turnedDown(catalogue, request))
                        : signIn.callback(incoming).withError(OAuth2Error.ACCESS_DENIED);
            }
            return atBackend
                    .redeem(code, underWay, catalogue, request)
                    .then(Mono.defer(() -> signIn == null
                            ? page.done(catalogue, underWay.user().caller().userId(), /* connected= */ true)
                            : approvals.issueCode(signIn, underWay.user(), incoming)));
        });
    }

    private Mono<ObjectNode> disconnect(ServedCatalogue catalogue, IncomingRequest incoming) {
        return authenticator
                .authenticate(incoming, catalogue)
                .delayUntil(caller -> admissions.admitRequest(caller, incoming, catalogue))
                .filter(caller -> caller.credential() != null)
                .switchIfEmpty(Mono.error(() -> new RequestRefusedException(
                        403, "ACCESS_DENIED", "Only a user can disconnect. An operator has \"connections drop\".")))
                .flatMap(user -> connections.disconnect(user, incoming.trace()))
                .map(wasConnected -> Json.object().put("disconnected", wasConnected));
    }

    private static RequestRefusedException turnedDown(ServedCatalogue catalogue, ServerRequest request) {
        String error = request.queryParam("error")
                .flatMap(UserTokenEndpoint::errorCode)
                .orElse("no code");
        return new RequestRefusedException(
                403,
                "CONNECT_FAILED",
                "%s gave no access: %s.".formatted(catalogue.contract().title(), error));
    }
}
