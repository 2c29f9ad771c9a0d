package dev.chartermcp.server.oauth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jwt.SignedJWT;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.auth.Authenticator;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.oauth.clients.Clients;
import dev.chartermcp.server.oauth.provider.IdentityProvider;
import dev.chartermcp.server.settings.OAuthSettings;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.server.tools.Catalogues;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/userinfo}, which says whose a token is, and {@code /oauth/health}, whether anyone can sign in. */
@Configuration(proxyBeanMethods = false)
class StatusRoutes {
    @Bean
    RouterFunction<ServerResponse> userInfoRouter(
            Settings settings, JsonEndpoints json, Authenticator authenticator, Catalogues catalogues) {
        var userInfo = json.of(200, request -> {
            Visit visit = Visit.of(request);
            return authenticator
                    .authenticate(visit, addressee(visit, catalogues))
                    .map(StatusRoutes::describe);
        });
        return RouterFunctions.route()
                .GET("/oauth/userinfo", request -> settings.oauth().enabled(), userInfo)
                .POST("/oauth/userinfo", request -> settings.oauth().enabled(), userInfo)
                .build();
    }

    @Bean
    RouterFunction<ServerResponse> oauthHealthRouter(Settings settings, Clients clients, IdentityProvider provider) {
        OAuthSettings oauth = settings.oauth();
        Mono<Boolean> storeUp = oauth.issuesTokens() ? succeeds(clients.registered("none")) : Mono.just(true);
        Mono<Boolean> providerUp = oauth.provider() == null ? Mono.just(true) : succeeds(provider.discover());
        String signIn = oauth.provider() == null ? "key" : oauth.issuesTokens() ? "broker" : "provider";
        Mono<ObjectNode> report = Mono.zip(
                        storeUp,
                        providerUp,
                        (store, remote) -> Json.object()
                                .put("status", store && remote ? "ok" : "degraded")
                                .put("signIn", signIn)
                                .put("store", store ? "ok" : "down")
                                .put("provider", oauth.provider() == null ? "none" : remote ? "ok" : "down"))
                .cache(Duration.ofSeconds(1));
        return RouterFunctions.route()
                .GET(
                        "/oauth/health",
                        request -> oauth.enabled(),
                        request -> report.flatMap(body -> ServerResponse.status(
                                        body.path("status").asString().equals("ok") ? 200 : 503)
                                .bodyValue(body)))
                .GET(
                        "/oauth/health",
                        request -> ServerResponse.ok().bodyValue(Json.object().put("status", "off")))
                .build();
    }

    /** Only a guess at which catalogue should check the credential; that one decides. */
    private static ServedCatalogue addressee(Visit visit, Catalogues catalogues) {
        List<String> audiences = unverifiedAudiences(requireNonNullElse(visit.credential(), ""));
        return catalogues.all().stream()
                .filter(catalogue -> audiences.contains(Resources.audience(visit.origin(), catalogue.name())))
                .findFirst()
                .orElse(catalogues.first());
    }

    private static List<String> unverifiedAudiences(String token) {
        try {
            return SignedJWT.parse(token).getJWTClaimsSet().getAudience();
        } catch (ParseException | RuntimeException notAToken) {
            return List.of();
        }
    }

    private static ObjectNode describe(Caller caller) {
        ObjectNode user = Json.object()
                .put("sub", caller.userId())
                .put("catalogue", caller.catalogue())
                .put("scope", String.join(" ", Resources.scopeNames(caller.catalogue(), caller.scopes())))
                .put("scope_type", caller.scopeType().wireName());
        return caller.organizationId() == null ? user : user.put("organization_id", caller.organizationId());
    }

    private static Mono<Boolean> succeeds(Mono<?> check) {
        return check.thenReturn(true).onErrorReturn(false);
    }
}
