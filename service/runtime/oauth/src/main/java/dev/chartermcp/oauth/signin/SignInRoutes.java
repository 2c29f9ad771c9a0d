package dev.chartermcp.oauth.signin;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.util.MultivaluedMapUtils;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.SmallBody;
import dev.chartermcp.oauth.provider.Broker;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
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

    SignInRoutes(
            Settings settings,
            Catalogues catalogues,
            SignIns signIns,
            KeySignIn withKey,
            ProviderSignIn atProvider,
            Attempts attempts) {
        this.settings = settings;
        this.oauth = settings.oauth();
        this.catalogues = catalogues;
        this.signIns = signIns;
        this.withKey = withKey;
        this.atProvider = atProvider;
        this.attempts = attempts;
    }

    @Bean
    RouteProvider charterSignInRoutes(AuthorizationRequests requests, ConnectionChanges changes, PageErrors errors) {
        return routes -> routes.GET(
                        "/oauth/authorize", request -> oauth.issuesTokens(), errors.ofSignIn(requests::begin))
                .POST("/oauth/authorize", request -> oauth.issuesTokens(), errors.ofSignIn(this::receiveForm))
                .GET(
                        Broker.CALLBACK,
                        request -> oauth.issuesTokens()
                                && oauth.provider() != null
                                && request.queryParam("state").orElse("").startsWith(ConnectionChange.STATE_PREFIX),
                        errors.ofConnection(changes::comeBackFromProvider))
                .GET(
                        Broker.CALLBACK,
                        request -> oauth.issuesTokens() && oauth.provider() != null,
                        errors.ofSignIn(atProvider::comeBack));
    }

    private Mono<ServerResponse> receiveForm(ServerRequest request) {
        return formOf(request)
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

    static Mono<Map<String, String>> formOf(ServerRequest request) {
        return SmallBody.of(request)
                .map(body -> OAuthException.parsing(
                        () -> MultivaluedMapUtils.toSingleValuedMap(URLUtils.parseParameters(body)),
                        OAuth2Error.INVALID_REQUEST));
    }
}
