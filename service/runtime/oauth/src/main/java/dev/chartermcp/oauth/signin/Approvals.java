package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.limits.RateLimits;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.clients.Clients;
import dev.chartermcp.oauth.grants.Codes;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The last step of either kind of sign-in: back to the client with a code. */
@Component
final class Approvals {
    private final SignIns signIns;
    private final Clients clients;
    private final Codes codes;
    private final RateLimits limits;
    private final EventLog events;

    Approvals(SignIns signIns, Clients clients, Codes codes, RateLimits limits, EventLog events) {
        this.signIns = signIns;
        this.clients = clients;
        this.codes = codes;
        this.limits = limits;
        this.events = events;
    }

    /** A code is stored as a token is, so it counts against its user as one. */
    Mono<ServerResponse> grant(SignIn signIn, SignedIn user, IncomingRequest incoming) {
        return limits.admitTokenRequest(user.caller())
                .then(signIns.takeStep(signIn, incoming))
                .then(clients.keep(signIn.terms().clientId(), signIn.registeredClient()))
                .then(codes.issue(signIn.terms(), user, signIn.scopes()))
                .doOnNext(code -> events.signedIn(
                        user.caller(), incoming.trace(), signIn.terms().clientId()))
                .flatMap(signIn.callback(incoming)::withCode);
    }
}
