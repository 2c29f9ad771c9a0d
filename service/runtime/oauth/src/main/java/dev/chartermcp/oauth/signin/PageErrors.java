package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.oauth.OAuthException;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Logs the refusals of a route that browsers use, and shows them as pages. */
@Component
final class PageErrors {

    private final EventLog events;

    PageErrors(EventLog events) {
        this.events = events;
    }

    HandlerFunction<ServerResponse> ofSignIn(HandlerFunction<ServerResponse> handler) {
        return under("You could not be signed in", handler);
    }

    HandlerFunction<ServerResponse> ofConnection(HandlerFunction<ServerResponse> handler) {
        return under("Your connection was not changed", handler);
    }

    private HandlerFunction<ServerResponse> under(String heading, HandlerFunction<ServerResponse> handler) {
        return request -> Mono.defer(() -> handler.handle(request))
                .onErrorMap(
                        OAuthException.class,
                        malformed -> new RequestRefusedException(400, "INVALID_REQUEST", "The request is malformed."))
                .onErrorResume(RequestRefusedException.class, refusal -> {
                    IncomingRequest incoming = IncomingRequest.of(request);
                    events.refused(refusal.code(), incoming.trace(), incoming.address());
                    return Pages.error(heading, refusal, incoming.trace());
                });
    }
}
