package dev.chartermcp.server.oauth.signin;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.chartermcp.server.auth.ClientKeys;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.RateLimits;
import dev.chartermcp.server.oauth.JsonEndpoints;
import dev.chartermcp.server.oauth.OAuthException;
import dev.chartermcp.server.oauth.grants.Codes;
import dev.chartermcp.server.oauth.provider.Broker;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.settings.OAuthSettings;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.server.tools.Catalogues;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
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
    private final ConsentPage page;
    private final Catalogues catalogues;
    private final ClientKeys keys;
    private final Broker broker;
    private final Codes codes;
    private final RateLimits limits;
    private final Events events;

    SignInRoutes(
            Settings settings,
            SignIns signIns,
            ConsentPage page,
            Catalogues catalogues,
            ClientKeys keys,
            Broker broker,
            Codes codes,
            RateLimits limits,
            Events events) {
        this.oauth = settings.oauth();
        this.signIns = signIns;
        this.page = page;
        this.catalogues = catalogues;
        this.keys = keys;
        this.broker = broker;
        this.codes = codes;
        this.limits = limits;
        this.events = events;
    }

    @Bean
    RouterFunction<ServerResponse> signInRouter(AuthorizationRequests requests) {
        return RouterFunctions.route()
                .GET("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(requests::begin))
                .POST("/oauth/authorize", request -> oauth.issuesTokens(), showingErrors(this::decide))
                .GET(
                        Broker.CALLBACK,
                        request -> oauth.issuesTokens() && oauth.provider() != null,
                        showingErrors(this::returnFromProvider))
                .build();
    }

    /** A step taken with no credential is stored all the same, so it counts against its address. */
    private Mono<ServerResponse> decide(ServerRequest request) {
        Visit visit = Visit.of(request);
        return JsonEndpoints.bodyOf(request)
                .map(SignInRoutes::formOf)
                .flatMap(form -> signIns.open(requireNonNullElse(form.getFirst("sign_in"), ""), false, request)
                        .flatMap(signIn -> {
                            if (!"approve".equals(form.getFirst("decision"))) {
                                return limits.countAgainst(visit.address())
                                        .then(signIns.takeStep(signIn))
                                        .then(signIn.callback(visit).withError(OAuth2Error.ACCESS_DENIED));
                            }
                            return oauth.provider() == null
                                    ? withKey(
                                            signIn,
                                            requireNonNullElse(form.getFirst("key"), "")
                                                    .strip()
                                                    .replaceFirst("(?i)^bearer\\s+", ""),
                                            request)
                                    : toProvider(signIn, visit);
                        }));
    }

    /** Only a client key will do: neither the service key nor the development key is one. A typo may be corrected. */
    private Mono<ServerResponse> withKey(SignIn signIn, String key, ServerRequest request) {
        Visit visit = Visit.of(request);
        ServedCatalogue catalogue = catalogueOf(signIn);
        return (keys.recognises(key, catalogue)
                        ? keys.verify(key, visit, catalogue)
                        : Mono.<Caller>error(Denial.invalidKey()))
                .flatMap(owner -> signIns.takeStep(signIn)
                        .then(Mono.defer(() -> grant(signIn, owner.limitedTo(signIn.scopes()), key, visit))))
                .onErrorResume(failure -> Denial.is(failure, 401), refused -> {
                    events.refused("INVALID_API_KEY", visit.trace(), visit.address());
                    return limits.countAgainst(visit.address())
                            .then(page.show(
                                    signIn,
                                    SignIns.cookie(request),
                                    "That key was not accepted. Check it and try again."));
                });
    }

    private Mono<ServerResponse> toProvider(SignIn signIn, Visit visit) {
        SignIn approved = signIn.asApproved();
        return limits.countAgainst(visit.address())
                .then(signIns.seal(approved))
                .flatMap(state -> broker.signInUrl(visit.origin(), state, approved.secret()))
                .delayUntil(url -> signIns.takeStep(signIn))
                .flatMap(Callback::redirect);
    }

    private Mono<ServerResponse> returnFromProvider(ServerRequest request) {
        Visit visit = Visit.of(request);
        return signIns.open(request.queryParam("state").orElse(""), true, request)
                .flatMap(signIn -> {
                    AuthorizationResponse answer = OAuthException.parsing(
                            () -> AuthorizationResponse.parse(
                                    URI.create(visit.origin() + Broker.CALLBACK), request.queryParams()),
                            OAuth2Error.INVALID_REQUEST);
                    if (!answer.indicatesSuccess()) {
                        return signIn.callback(visit).withError(OAuth2Error.ACCESS_DENIED);
                    }
                    return broker.finish(
                                    answer.toSuccessResponse(),
                                    signIn.secret(),
                                    signIn.scopes(),
                                    catalogueOf(signIn),
                                    visit)
                            .delayUntil(caller -> signIns.takeStep(signIn))
                            .flatMap(caller -> grant(signIn, caller, null, visit));
                });
    }

    private Mono<ServerResponse> grant(SignIn signIn, Caller caller, @Nullable String key, Visit visit) {
        return codes.issue(signIn.terms(), caller, key)
                .doOnNext(code ->
                        events.signedIn(caller, visit.trace(), signIn.terms().clientId()))
                .flatMap(signIn.callback(visit)::withCode);
    }

    private ServedCatalogue catalogueOf(SignIn signIn) {
        return catalogues
                .named(signIn.catalogue())
                .orElseThrow(() -> new Denial(400, "INVALID_TARGET", "That service is no longer offered."));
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

    private static MultiValueMap<String, String> formOf(String body) {
        return new LinkedMultiValueMap<>(
                OAuthException.parsing(() -> URLUtils.parseParameters(body), OAuth2Error.INVALID_REQUEST));
    }
}
