package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.auth.ClientKeys;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.spi.Caller;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Signing in by typing a client key. Neither the service key nor the development key is one. */
@Component
final class KeySignIn {
    private final Catalogues catalogues;
    private final ClientKeys keys;
    private final Approvals approvals;
    private final ConsentPage page;
    private final Attempts attempts;
    private final EventLog events;

    KeySignIn(
            Catalogues catalogues,
            ClientKeys keys,
            Approvals approvals,
            ConsentPage page,
            Attempts attempts,
            EventLog events) {
        this.catalogues = catalogues;
        this.keys = keys;
        this.approvals = approvals;
        this.page = page;
        this.attempts = attempts;
        this.events = events;
    }

    /** A wrong key brings the page back, so that a typo can be corrected. */
    Mono<ServerResponse> submit(SignIn signIn, String typed, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        ServedCatalogue catalogue = signIn.catalogueIn(catalogues);
        String key = typed.strip().replaceFirst("(?i)^bearer\\s+", "");
        Mono<Caller> owner = keys.recognises(key, catalogue)
                ? keys.verify(key, incoming, catalogue)
                : Mono.error(RequestRefusedException.invalidKey());
        return owner.flatMap(user -> approvals.grant(signIn, new SignedIn(user, new Secret(key), null), incoming))
                .onErrorResume(
                        failure -> RequestRefusedException.is(failure, 401), refused -> askAgain(signIn, request));
    }

    private Mono<ServerResponse> askAgain(SignIn signIn, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        events.refused("INVALID_API_KEY", incoming.trace(), incoming.address());
        return attempts.count(incoming.source())
                .then(page.show(signIn, SignIns.cookie(request), "That key was not accepted. Check it and try again."));
    }
}
