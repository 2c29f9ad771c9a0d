package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.RateLimits;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.clients.Clients;
import dev.chartermcp.oauth.grants.Codes;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The last step of either kind of sign-in: back to the client with a code, by way of the backend if the user must connect it. */
@Component
final class Approvals {
    private final Catalogues catalogues;
    private final BackendAuthorizations atBackend;
    private final SignIns signIns;
    private final Clients clients;
    private final Codes codes;
    private final RateLimits limits;
    private final EventLog events;

    Approvals(
            Catalogues catalogues,
            BackendAuthorizations atBackend,
            SignIns signIns,
            Clients clients,
            Codes codes,
            RateLimits limits,
            EventLog events) {
        this.catalogues = catalogues;
        this.atBackend = atBackend;
        this.signIns = signIns;
        this.clients = clients;
        this.codes = codes;
        this.limits = limits;
        this.events = events;
    }

    /** A code is stored as a token is, so it counts against its user as one. */
    Mono<ServerResponse> grant(SignIn signIn, SignedIn user, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        ServedCatalogue catalogue = signIn.catalogueIn(catalogues);
        return limits.admitTokenRequest(user.caller())
                .then(signIns.takeStep(signIn, incoming))
                .then(atBackend.isNeeded(user, catalogue))
                .flatMap(needed ->
                        needed ? atBackend.leave(user, signIn, catalogue, request) : issueCode(signIn, user, incoming));
    }

    /** Only for a sign-in whose last step has been taken. */
    Mono<ServerResponse> issueCode(SignIn signIn, SignedIn user, IncomingRequest incoming) {
        return clients.keep(signIn.terms().clientId(), signIn.registeredClient())
                .then(codes.issue(signIn.terms(), user, signIn.scopes()))
                .doOnNext(code -> events.signedIn(
                        user.caller(), incoming.trace(), signIn.terms().clientId()))
                .flatMap(signIn.callback(incoming)::withCode);
    }
}
