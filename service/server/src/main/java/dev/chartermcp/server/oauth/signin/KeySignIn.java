package dev.chartermcp.server.oauth.signin;

import dev.chartermcp.server.auth.ClientKeys;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.Attempts;
import dev.chartermcp.server.oauth.SignedIn;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.settings.Secret;
import dev.chartermcp.server.tools.Catalogues;
import dev.chartermcp.server.tools.ServedCatalogue;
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
    private final Events events;

    KeySignIn(
            Catalogues catalogues,
            ClientKeys keys,
            Approvals approvals,
            ConsentPage page,
            Attempts attempts,
            Events events) {
        this.catalogues = catalogues;
        this.keys = keys;
        this.approvals = approvals;
        this.page = page;
        this.attempts = attempts;
        this.events = events;
    }

    /** A wrong key brings the page back, so that a typo can be corrected. */
    Mono<ServerResponse> submit(SignIn signIn, String typed, ServerRequest request) {
        Visit visit = Visit.of(request);
        ServedCatalogue catalogue = signIn.catalogueIn(catalogues);
        String key = typed.strip().replaceFirst("(?i)^bearer\\s+", "");
        Mono<Caller> owner =
                keys.recognises(key, catalogue) ? keys.verify(key, visit, catalogue) : Mono.error(Denial.invalidKey());
        return owner.flatMap(user -> approvals.grant(signIn, new SignedIn(user, new Secret(key), null), visit))
                .onErrorResume(failure -> Denial.is(failure, 401), refused -> askAgain(signIn, request));
    }

    private Mono<ServerResponse> askAgain(SignIn signIn, ServerRequest request) {
        Visit visit = Visit.of(request);
        events.refused("INVALID_API_KEY", visit.trace(), visit.address());
        return attempts.count(visit.source())
                .then(page.show(signIn, SignIns.cookie(request), "That key was not accepted. Check it and try again."));
    }
}
