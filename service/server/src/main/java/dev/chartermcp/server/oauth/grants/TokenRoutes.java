package dev.chartermcp.server.oauth.grants;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.limits.RateLimits;
import dev.chartermcp.server.oauth.JsonEndpoints;
import dev.chartermcp.server.oauth.OAuthException;
import dev.chartermcp.server.oauth.Resources;
import dev.chartermcp.server.oauth.clients.Clients;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.spi.Scope;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /oauth/token} and {@code /oauth/revoke}. */
@Configuration(proxyBeanMethods = false)
class TokenRoutes {
    private final Clients clients;
    private final Codes codes;
    private final RefreshTokens refreshTokens;
    private final AccessTokens accessTokens;
    private final Grants grants;
    private final Resources resources;
    private final RateLimits limits;

    TokenRoutes(
            Clients clients,
            Codes codes,
            RefreshTokens refreshTokens,
            AccessTokens accessTokens,
            Grants grants,
            Resources resources,
            RateLimits limits) {
        this.clients = clients;
        this.codes = codes;
        this.refreshTokens = refreshTokens;
        this.accessTokens = accessTokens;
        this.grants = grants;
        this.resources = resources;
        this.limits = limits;
    }

    @Bean
    RouterFunction<ServerResponse> tokenRouter(Settings settings, JsonEndpoints json) {
        return RouterFunctions.route()
                .POST("/oauth/token", request -> settings.oauth().issuesTokens(), json.of(200, this::token))
                .POST("/oauth/revoke", request -> settings.oauth().issuesTokens(), json.of(200, this::revoke))
                .build();
    }

    private Mono<ObjectNode> token(ServerRequest incoming) {
        Visit visit = Visit.of(incoming);
        return read(incoming)
                .map(TokenRoutes::parse)
                .flatMap(request -> clients.authenticate(request)
                        .flatMap(clientId -> present(request.getAuthorizationGrant())
                                .flatMap(redemption -> grants.find(redemption.grantId())
                                        .filter(grant -> grant.clientId().equals(clientId))
                                        .flatMap(grant -> redeem(redemption, grant, request, visit)))))
                .switchIfEmpty(Mono.error(TokenRoutes::invalidGrant))
                .onErrorResume(
                        OAuthException.class,
                        failure -> limits.countAgainst(visit.address()).then(Mono.error(failure)));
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

    /** Nothing is spent until all else is known to be in order, so that a client can try again after an outage. */
    private Mono<ObjectNode> redeem(Redemption redemption, Grant grant, TokenRequest request, Visit visit) {
        String catalogue = grant.caller().catalogue();
        if (request.getResources() != null
                && !resources
                        .requested(request.getResources(), List.of(), visit.origin())
                        .name()
                        .equals(catalogue)) {
            throw new OAuthException(OAuth2Error.INVALID_TARGET, "The grant is for another resource.");
        }
        Set<Scope> asked = Resources.scopesIn(
                request.getScope() == null ? List.of() : request.getScope().toStringList(), catalogue);
        return grants.callerOf(grant.id(), redemption.key(), visit.trace())
                .onErrorComplete(failure -> Denial.is(failure, 401) || Denial.is(failure, 403))
                .delayUntil(limits::admitTokenRequest)
                .flatMap(caller -> redemption
                        .spend()
                        .flatMap(firstUse -> firstUse
                                ? issue(
                                        grant,
                                        redemption.key(),
                                        (asked.isEmpty() ? caller : caller.limitedTo(asked)).scopes(),
                                        visit.origin())
                                : grants.revoke(grant.id()).then(Mono.empty())));
    }

    private Mono<ObjectNode> issue(Grant grant, GrantKey key, Set<Scope> scopes, String origin) {
        return clients.keep(grant.clientId())
                .then(grants.renew(grant.id()))
                .flatMap(renewed -> accessTokens.issue(renewed, key, scopes, origin))
                .map(accessToken -> Json.object()
                        .put("access_token", accessToken)
                        .put("token_type", "Bearer")
                        .put("expires_in", AccessTokens.LIFETIME.toSeconds())
                        .put(
                                "scope",
                                String.join(
                                        " ", Resources.scopeNames(grant.caller().catalogue(), scopes))))
                .flatMap(reply -> grant.refreshes()
                        ? refreshTokens.issue(grant.id(), key).map(token -> reply.put("refresh_token", token))
                        : Mono.just(reply));
    }

    /** Either kind of token ends its whole grant. An unknown one is no error (RFC 7009). */
    private Mono<ObjectNode> revoke(ServerRequest incoming) {
        return read(incoming)
                .map(form ->
                        OAuthException.parsing(() -> TokenRevocationRequest.parse(form), OAuth2Error.INVALID_REQUEST))
                .flatMap(request -> clients.authenticate(request).flatMap(clientId -> {
                    String token = request.getToken().getValue();
                    return accessTokens
                            .grantIdOf(token)
                            .switchIfEmpty(refreshTokens.present(token).map(Redemption::grantId))
                            .flatMap(grants::find)
                            .filter(grant -> grant.clientId().equals(clientId))
                            .flatMap(grant -> grants.revoke(grant.id()));
                }))
                .thenReturn(Json.object());
    }

    private static Mono<HTTPRequest> read(ServerRequest incoming) {
        Visit visit = Visit.of(incoming);
        return JsonEndpoints.bodyOf(incoming).map(body -> {
            var request = new HTTPRequest(HTTPRequest.Method.POST, URI.create("http://localhost" + incoming.path()));
            Stream.of("Content-Type", "Authorization")
                    .filter(name -> visit.header(name) != null)
                    .forEach(name -> request.setHeader(name, visit.header(name)));
            request.setBody(body);
            return request;
        });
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
