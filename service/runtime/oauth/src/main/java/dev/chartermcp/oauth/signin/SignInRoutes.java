package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.SmallBody;
import dev.chartermcp.oauth.provider.Broker;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** From the consent page to a code. Consent comes first, so a provider's remembered session approves no new client. */
@Configuration(proxyBeanMethods = false)
class SignInRoutes {
    private final Settings settings;
    private final OAuthSettings oauth;
    private final Catalogues catalogues;
    private final SignIns signIns;
    private final KeySignIn withKey;
    private final ProviderSignIn atProvider;
    private final Attempts attempts;
    private final EventLog events;

    SignInRoutes(
            Settings settings,
            Catalogues catalogues,
            SignIns signIns,
            KeySignIn withKey,
            ProviderSignIn atProvider,
            Attempts attempts,
            EventLog events) {
        this.settings = settings;
        this.oauth = settings.oauth();
        this.catalogues = catalogues;
        this.signIns = signIns;
        this.withKey = withKey;
        this.atProvider = atProvider;
        this.attempts = attempts;
        this.events = events;
    }

    @Bean
    RouteProvider charterSignInRoutes(AuthorizationRequests requests) {
        return routes -> routes.GET("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(requests::begin))
                .POST("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(this::receiveForm))
                .GET(
                        Broker.CALLBACK,
                        request -> oauth.issuesTokens() && oauth.provider() != null,
                        showingErrors(atProvider::comeBack));
    }

    private Mono<ServerResponse> receiveForm(ServerRequest request) {
        return SmallBody.of(request)
                .map(SignInRoutes::formOf)
                .flatMap(form -> signIns.open(form.getOrDefault("sign_in", ""), false, request)
                        .flatMap(signIn -> decide(signIn, form, request)));
    }

    private Mono<ServerResponse> decide(SignIn signIn, Map<String, String> form, ServerRequest request) {
        IncomingRequest incoming = IncomingRequest.of(request);
        if (!"approve".equals(form.get("decision"))) {
            // It took no credential and is stored all the same, so it counts against its address.
            return attempts.count(incoming.source())
                    .then(signIns.takeStep(signIn, incoming))
                    .then(signIn.callback(incoming).withError(OAuth2Error.ACCESS_DENIED));
        }
        return KeyField.providerFor(signIn.catalogueIn(catalogues), settings) == null
                ? withKey.submit(signIn, form.getOrDefault("key", ""), request)
                : atProvider.leave(signIn, incoming);
    }

    private HandlerFunction<ServerResponse> showingErrors(HandlerFunction<ServerResponse> handler) {
        return request -> Mono.defer(() -> handler.handle(request))
                .onErrorMap(
                        OAuthException.class,
                        malformed -> new RequestRefusedException(400, "INVALID_REQUEST", "The request is malformed."))
                .onErrorResume(RequestRefusedException.class, refusal -> {
                    IncomingRequest incoming = IncomingRequest.of(request);
                    events.refused(refusal.code(), incoming.trace(), incoming.address());
                    return Pages.error(refusal, incoming.trace());
                });
    }

    private static Map<String, String> formOf(String body) {
        return OAuthException.parsing(
                () -> MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(body)),
                OAuth2Error.INVALID_REQUEST);
    }
}
