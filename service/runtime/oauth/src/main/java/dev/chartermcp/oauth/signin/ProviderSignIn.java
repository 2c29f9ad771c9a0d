package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.provider.Broker;
import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Signing in at the identity provider. Each way costs a call to it on a stranger's word, so counts against the address. */
@Component
final class ProviderSignIn {
    private static final Logger log = LoggerFactory.getLogger(ProviderSignIn.class);

    private final Catalogues catalogues;
    private final SignIns signIns;
    private final Broker broker;
    private final Approvals approvals;
    private final Attempts attempts;

    ProviderSignIn(Catalogues catalogues, SignIns signIns, Broker broker, Approvals approvals, Attempts attempts) {
        this.catalogues = catalogues;
        this.signIns = signIns;
        this.broker = broker;
        this.approvals = approvals;
        this.attempts = attempts;
    }

    Mono<ServerResponse> leave(SignIn signIn, IncomingRequest incoming) {
        SignIn approved = signIn.asApproved();
        return attempts.count(incoming.source())
                .then(signIns.seal(approved))
                .flatMap(state -> broker.signInUrl(incoming.origin(), state, approved.secret()))
                .delayUntil(url -> signIns.takeStep(signIn, incoming))
                .flatMap(Callback::redirect);
    }

    Mono<ServerResponse> comeBack(ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        return signIns.open(request.queryParam("state").orElse(""), true, request)
                .delayUntil(signIn -> attempts.count(incoming.source()))
                .flatMap(signIn -> finish(signIn, request));
    }

    private Mono<ServerResponse> finish(SignIn signIn, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        AuthorizationResponse answer = answerIn(request, incoming);
        if (answer.indicatesSuccess()) {
            return broker.finish(answer.toSuccessResponse(), signIn.secret(), signIn.catalogueIn(catalogues), incoming)
                    .flatMap(user -> approvals.grant(signIn, user, request));
        }
        ErrorObject error = answer.toErrorResponse().getErrorObject();
        if (!error.equals(OAuth2Error.ACCESS_DENIED)) {
            log.warn("The identity provider turned a sign-in down: {}", JsonRpcException.excerpt(error.getCode()));
        }
        boolean outage = error.equals(OAuth2Error.TEMPORARILY_UNAVAILABLE) || error.equals(OAuth2Error.SERVER_ERROR);
        return signIn.callback(incoming)
                .withError(outage ? OAuth2Error.TEMPORARILY_UNAVAILABLE : OAuth2Error.ACCESS_DENIED);
    }

    static AuthorizationResponse answerIn(ServerRequest request, IncomingRequest incoming) {
        return OAuthException.parsing(
                () -> AuthorizationResponse.parse(
                        URI.create(incoming.origin() + Broker.CALLBACK), request.queryParams()),
                OAuth2Error.INVALID_REQUEST);
    }
}
