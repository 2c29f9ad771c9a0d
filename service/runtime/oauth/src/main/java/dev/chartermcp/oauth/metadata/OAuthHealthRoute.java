package dev.chartermcp.oauth.metadata;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.provider.IdentityProvider;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/health}: whether anyone can sign in. */
@Configuration(proxyBeanMethods = false)
class OAuthHealthRoute {
    /** The route needs no credential, so it must not be a way to flood the provider. */
    private static final Duration ANSWER_KEPT_FOR = Duration.ofSeconds(1);

    @Bean
    RouteProvider charterOAuthHealthRoutes(Settings settings, Store store, IdentityProvider provider) {
        OAuthSettings oauth = settings.oauth();
        Mono<ObjectNode> report = oauth.enabled()
                ? check(oauth, store, provider).cache(ANSWER_KEPT_FOR)
                : Mono.just(Json.object().put("status", "off"));
        return routes -> routes.GET("/oauth/health", request -> report.flatMap(OAuthHealthRoute::answer));
    }

    private static Mono<ObjectNode> check(OAuthSettings oauth, Store store, IdentityProvider provider) {
        Mono<Boolean> storeUp = oauth.issuesTokens() || store.redis().isPresent()
                ? succeeds(Mono.fromRunnable(store::checkWritable).subscribeOn(Schedulers.boundedElastic()))
                : Mono.just(true);
        Mono<Boolean> providerUp = oauth.provider() == null ? Mono.just(true) : succeeds(provider.check());
        String signIn = oauth.provider() == null ? "key" : oauth.issuesTokens() ? "broker" : "provider";
        return Mono.zip(
                storeUp,
                providerUp,
                (writable, remote) -> Json.object()
                        .put("status", (writable || !oauth.issuesTokens()) && remote ? "ok" : "degraded")
                        .put("signIn", signIn)
                        .put("store", writable ? "ok" : "down")
                        .put("provider", oauth.provider() == null ? "none" : remote ? "ok" : "down"));
    }

    private static Mono<ServerResponse> answer(ObjectNode report) {
        return ServerResponse.status(report.path("status").asString().equals("degraded") ? 503 : 200)
                .cacheControl(CacheControl.noStore())
                .bodyValue(report);
    }

    private static Mono<Boolean> succeeds(Mono<?> check) {
        return check.thenReturn(true).onErrorReturn(false);
    }
}
