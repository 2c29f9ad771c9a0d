package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.limits.RateLimits;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.connect.ConnectLinks;
import dev.chartermcp.oauth.connect.Connection;
import dev.chartermcp.oauth.connect.UserConnections;
import dev.chartermcp.oauth.provider.Broker;
import dev.chartermcp.spi.Caller;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/**
 * Connects or disconnects a backend for a browser that signs in, with a key or at the identity provider. Only a link's own user may
 * use it: anyone else would hand their account at the backend to that user, or plant their own.
 */
@Component
final class ConnectionChanges {

    private final Settings settings;
    private final Catalogues catalogues;
    private final ConnectionPage page;
    private final KeySignIn withKey;
    private final Broker broker;
    private final ConnectLinks links;
    private final BackendAuthorizations atBackend;
    private final UserConnections connections;
    private final Attempts attempts;
    private final RateLimits limits;

    ConnectionChanges(
            Settings settings,
            Catalogues catalogues,
            ConnectionPage page,
            KeySignIn withKey,
            Broker broker,
            ConnectLinks links,
            BackendAuthorizations atBackend,
            UserConnections connections,
            Attempts attempts,
            RateLimits limits) {
        this.settings = settings;
        this.catalogues = catalogues;
        this.page = page;
        this.withKey = withKey;
        this.broker = broker;
        this.links = links;
        this.atBackend = atBackend;
        this.connections = connections;
        this.attempts = attempts;
        this.limits = limits;
    }

    /** Looking at a link does not use it, since chat programs fetch links to show them. */
    Mono<ServerResponse> openLink(ServedCatalogue catalogue, ServerRequest request) {
        // A link that was copied out of a sentence may have brought its punctuation.
        String link = request.queryParam("link").orElse("").replaceFirst("\\W+$", "");
        return links.connectionOf(link)
                .switchIfEmpty(Mono.defer(
                                () -> attempts.count(IncomingRequest.of(request).source()))
                        .then(Mono.error(ConnectionChanges::deadLink)))
                .then(Mono.defer(() -> page.ask(catalogue, link, request, null)));
    }

    Mono<ServerResponse> submit(Map<String, String> form, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        String sealed = form.getOrDefault("change", "");
        return page.open(sealed, request).flatMap(change -> {
            ServedCatalogue catalogue = catalogueOf(change);
            if (!form.containsKey("key") && settings.oauth().provider() != null) {
                return attempts.count(incoming.source())
                        .then(broker.signInUrl(
                                incoming.origin(), ConnectionChange.STATE_PREFIX + sealed, change.verifier()))
                        .flatMap(Callback::redirect);
            }
            return withKey.owner(form.getOrDefault("key", ""), catalogue, incoming)
                    .flatMap(user -> carryOut(change, user.caller(), request))
                    .onErrorResume(
                            failure -> RequestRefusedException.is(failure, 401),
                            refused -> withKey.countWrongKey(incoming)
                                    .then(page.ask(catalogue, change.link(), request, KeySignIn.WRONG_KEY)));
        });
    }

    Mono<ServerResponse> comeBackFromProvider(ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        String state = request.queryParam("state").orElseThrow();
        return page.open(state.substring(ConnectionChange.STATE_PREFIX.length()), request)
                .delayUntil(change -> attempts.count(incoming.source()))
                .flatMap(change -> {
                    AuthorizationResponse answer = ProviderSignIn.answerIn(request, incoming);
                    if (!answer.indicatesSuccess()) {
                        throw Broker.notConfirmed();
                    }
                    return broker.finish(answer.toSuccessResponse(), change.verifier(), catalogueOf(change), incoming)
                            .flatMap(user -> carryOut(change, user.caller(), request));
                });
    }

    private Mono<ServerResponse> carryOut(ConnectionChange change, Caller user, ServerRequest request) {
        ServedCatalogue catalogue = catalogueOf(change);
        String link = change.link();
        if (link == null) {
            return limits.admitTokenRequest(user)
                    .then(connections.disconnect(
                            user, IncomingRequest.of(request).trace()))
                    .then(Mono.defer(() -> page.done(catalogue, user.userId(), /* connected= */ false)));
        }
        return limits.admitTokenRequest(user)
                .then(links.connectionOf(link))
                .flatMap(wanted -> wanted.equals(Connection.idOf(user))
                        ? links.use(link)
                        : Mono.error(new RequestRefusedException(
                                403,
                                "WRONG_USER",
                                "You signed in as %s, and this link was made for another user. Nothing was connected."
                                        .formatted(user.userId()))))
                .filter(isFirstUse -> isFirstUse)
                .switchIfEmpty(Mono.error(ConnectionChanges::deadLink))
                .flatMap(used -> atBackend.leave(new SignedIn(user, null, null), null, catalogue, request));
    }

    /** A restart with other settings may have taken it away. */
    private ServedCatalogue catalogueOf(ConnectionChange change) {
        return catalogues
                .named(change.ofCatalogue())
                .filter(catalogue -> catalogue.settings().actAs() instanceof ActAs.Connect)
                .orElseThrow(SignIns::stale);
    }

    private static RequestRefusedException deadLink() {
        return new RequestRefusedException(
                403, "LINK_EXPIRED", "This link has expired or was already used. Call a tool again for a new one.");
    }
}
