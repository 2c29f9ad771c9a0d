package dev.chartermcp.server.oauth.signin;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.Attempts;
import dev.chartermcp.server.oauth.OAuthException;
import dev.chartermcp.server.oauth.SmallBody;
import dev.chartermcp.server.oauth.provider.Broker;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.settings.OAuthSettings;
import dev.chartermcp.server.settings.Settings;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** From the consent page to a code. Consent comes first, so a provider's remembered session approves no new client. */
@Configuration(proxyBeanMethods = false)
class SignInRoutes {
    private final OAuthSettings oauth;
    private final SignIns signIns;
    private final KeySignIn withKey;
    private final ProviderSignIn atProvider;
    private final Attempts attempts;
    private final Events events;

    SignInRoutes(
            Settings settings,
            SignIns signIns,
            KeySignIn withKey,
            ProviderSignIn atProvider,
            Attempts attempts,
            Events events) {
        this.oauth = settings.oauth();
        this.signIns = signIns;
        this.withKey = withKey;
        this.atProvider = atProvider;
        this.attempts = attempts;
        this.events = events;
    }

    @Bean
    RouterFunction<ServerResponse> signInRouter(AuthorizationRequests requests) {
        return RouterFunctions.route()
                .GET("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(requests::begin))
                .POST("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(this::receiveForm))
                .GET(
                        Broker.CALLBACK,
                        request -> oauth.issuesTokens() && oauth.provider() != null,
                        showingErrors(atProvider::comeBack))
                .build();
    }

    private Mono<ServerResponse> receiveForm(ServerRequest request) {
        return SmallBody.of(request)
                .map(SignInRoutes::formOf)
                .flatMap(form -> signIns.open(form.getOrDefault("sign_in", ""), false, request)
                        .flatMap(signIn -> decide(signIn, form, request)));
    }

    private Mono<ServerResponse> decide(SignIn signIn, Map<String, String> form, ServerRequest request) {
        Visit visit = Visit.of(request);
        if (!"approve".equals(form.get("decision"))) {
            // It took no credential and is stored all the same, so it counts against its address.
            return attempts.count(visit.source())
                    .then(signIns.takeStep(signIn, visit))
                    .then(signIn.callback(visit).withError(OAuth2Error.ACCESS_DENIED));
        }
        return oauth.provider() == null
                ? withKey.submit(signIn, form.getOrDefault("key", ""), request)
                : atProvider.leave(signIn, visit);
    }

    private HandlerFunction<ServerResponse> showingErrors(HandlerFunction<ServerResponse> handler) {
        return request -> Mono.defer(() -> handler.handle(request))
                .onErrorMap(
                        OAuthException.class,
                        malformed -> new Denial(400, "INVALID_REQUEST", "The request is malformed."))
                .onErrorResume(Denial.class, denial -> {
                    Visit visit = Visit.of(request);
                    events.refused(denial.code(), visit.trace(), visit.address());
                    return Pages.error(denial, visit.trace());
                });
    }

    private static Map<String, String> formOf(String body) {
        return OAuthException.parsing(
                () -> MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(body)),
                OAuth2Error.INVALID_REQUEST);
    }
}
