package dev.chartermcp.oauth.grants;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.JsonEndpoints;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.clients.Clients;
import dev.chartermcp.spi.Scope;
import java.util.List;
import java.util.Set;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/token}: holds the request against the grant that its code or refresh token belongs to. */
@Configuration(proxyBeanMethods = false)
class TokenRoute {
    private final Clients clients;
    private final Codes codes;
    private final RefreshTokens refreshTokens;
    private final Grants grants;
    private final Resources resources;
    private final TokenIssuer issuer;

    TokenRoute(
            Clients clients,
            Codes codes,
            RefreshTokens refreshTokens,
            Grants grants,
            Resources resources,
            TokenIssuer issuer) {
        this.clients = clients;
        this.codes = codes;
        this.refreshTokens = refreshTokens;
        this.grants = grants;
        this.resources = resources;
        this.issuer = issuer;
    }

    @Bean
    RouteProvider charterTokenRoutes(Settings settings, JsonEndpoints json) {
        return routes ->
                routes.POST("/oauth/token", request -> settings.oauth().issuesTokens(), json.ofForm(this::answer));
    }

    private Mono<ObjectNode> answer(HTTPRequest form, IncomingRequest incoming) {
        TokenRequest request = parse(form);
        return clients.authenticate(request)
                .flatMap(clientId -> present(request.getAuthorizationGrant())
                        .flatMap(redemption -> grants.find(redemption.grantId())
                                .filter(grant -> grant.clientId().equals(clientId))
                                .flatMap(grant -> issuer.redeem(
                                        redemption, grant, scopesAsked(request, grant, incoming), incoming))))
                .switchIfEmpty(Mono.error(TokenRoute::invalidGrant));
    }

    private Mono<Redemption> present(AuthorizationGrant presented) {
        if (presented instanceof AuthorizationCodeGrant code) {
            return codes.present(code);
        }
        if (presented instanceof RefreshTokenGrant refresh) {
            return refreshTokens.present(refresh.getRefreshToken().getValue());
        }
        throw new OAuthException(OAuth2Error.UNSUPPORTED_GRANT_TYPE, "Use authorization_code or refresh_token.");
    }

    /** Every scope if the request names none. It fails if the request names another catalogue than the grant's. */
    private Set<Scope> scopesAsked(TokenRequest request, Grant grant, IncomingRequest incoming) {
        String catalogue = grant.caller().catalogue();
        if (request.getResources() != null
                && !resources
                        .requested(request.getResources(), List.of(), incoming.origin())
                        .name()
                        .equals(catalogue)) {
            throw new OAuthException(OAuth2Error.INVALID_TARGET, "The grant is for another resource.");
        }
        Set<Scope> named = ScopeNames.parse(
                request.getScope() == null ? List.of() : request.getScope().toStringList(), catalogue);
        return named.isEmpty() ? Scope.ALL : named;
    }

    /** Nimbus calls a verifier of the wrong form a bad request. To a client it is as wrong as any other. */
    private static TokenRequest parse(HTTPRequest form) {
        try {
            return OAuthException.parsing(() -> TokenRequest.parse(form), OAuth2Error.INVALID_REQUEST);
        } catch (OAuthException malformed) {
            throw malformed.error().getDescription().contains("code verifier") ? invalidGrant() : malformed;
        }
    }

    private static OAuthException invalidGrant() {
        return new OAuthException(
                OAuth2Error.INVALID_GRANT, "The code or refresh token is invalid, expired or revoked.");
    }
}
