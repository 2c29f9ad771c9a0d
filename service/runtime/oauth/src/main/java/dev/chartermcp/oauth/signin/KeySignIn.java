package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.auth.ClientKeys;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.spi.Caller;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Signing in by typing a client key. The service key is none, and a key that start-up prints is one only on this machine. */
@Component
final class KeySignIn {
    static final String WRONG_KEY = "That key was not accepted. Check it and try again.";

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
        return owner(typed, catalogue, incoming)
                .flatMap(user -> approvals.grant(signIn, user, request))
                .onErrorResume(
                        failure -> RequestRefusedException.is(failure, 401), refused -> askAgain(signIn, request));
    }

    /** A {@link RequestRefusedException} unless the key is good, from here and for what the catalogue needs of it. */
    Mono<SignedIn> owner(String typed, ServedCatalogue catalogue, IncomingRequest incoming) {
        String key = typed.strip().replaceFirst("(?i)^bearer\\s+", "");
        boolean needsOwnKey = catalogue.settings().actAs() instanceof ActAs.OwnKey;
        return (keys.recognises(key, catalogue) ? keys.verify(key, incoming, catalogue) : Mono.<Caller>empty())
                .filter(user -> !user.local() || DevKey.isLocal(incoming))
                .filter(user -> !needsOwnKey || user.credential() != null)
                .map(user -> new SignedIn(user, new Secret(key), null))
                .switchIfEmpty(Mono.error(RequestRefusedException::invalidKey));
    }

    private Mono<ServerResponse> askAgain(SignIn signIn, ServerRequest request) {
        return countWrongKey(IncomingRequest.of(request)).then(page.show(signIn, SignIns.cookie(request), WRONG_KEY));
    }

    Mono<Void> countWrongKey(IncomingRequest incoming) {
        events.refused("INVALID_API_KEY", incoming.trace(), incoming.address());
        return attempts.count(incoming.source());
    }
}
