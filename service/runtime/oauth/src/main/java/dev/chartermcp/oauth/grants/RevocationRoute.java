package dev.chartermcp.oauth.grants;

import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.JsonEndpoints;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.clients.Clients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/revoke} (RFC 7009). Either kind of token ends its whole grant, and an unknown one is no error. */
@Configuration(proxyBeanMethods = false)
class RevocationRoute {
    private final Clients clients;
    private final AccessTokens accessTokens;
    private final RefreshTokens refreshTokens;
    private final Grants grants;

    RevocationRoute(Clients clients, AccessTokens accessTokens, RefreshTokens refreshTokens, Grants grants) {
        this.clients = clients;
        this.accessTokens = accessTokens;
        this.refreshTokens = refreshTokens;
        this.grants = grants;
    }

    @Bean
    RouteProvider charterRevocationRoutes(Settings settings, JsonEndpoints json) {
        return routes -> routes.POST(
                "/oauth/revoke",
                request -> settings.oauth().issuesTokens(),
                json.ofForm((form, incoming) -> revoke(form)));
    }

    private Mono<ObjectNode> revoke(HTTPRequest form) {
        TokenRevocationRequest request =
                OAuthException.parsing(() -> TokenRevocationRequest.parse(form), OAuth2Error.INVALID_REQUEST);
        return clients.authenticate(request)
                .flatMap(clientId -> grantOf(request.getToken().getValue())
                        .filter(grant -> grant.clientId().equals(clientId)))
                .flatMap(grant -> grants.revoke(grant.id()))
                .thenReturn(Json.object());
    }

    private Mono<Grant> grantOf(String token) {
        return accessTokens
                .grantIdOf(token)
                .switchIfEmpty(refreshTokens.present(token).map(Redemption::grantId))
                .flatMap(grants::find);
    }
}
