package dev.chartermcp.oauth.grants;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.limits.RateLimits;
import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.oauth.clients.Clients;
import dev.chartermcp.spi.Scope;
import java.util.Set;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Trades a code or refresh token for new tokens, while what its grant rests on still holds. */
@Component
final class TokenIssuer {
    private final Clients clients;
    private final Grants grants;
    private final ProviderSessions sessions;
    private final AccessTokens accessTokens;
    private final RefreshTokens refreshTokens;
    private final RateLimits limits;
    private final EventLog events;

    TokenIssuer(
            Clients clients,
            Grants grants,
            ProviderSessions sessions,
            AccessTokens accessTokens,
            RefreshTokens refreshTokens,
            RateLimits limits,
            EventLog events) {
        this.clients = clients;
        this.grants = grants;
        this.sessions = sessions;
        this.accessTokens = accessTokens;
        this.refreshTokens = refreshTokens;
        this.limits = limits;
        this.events = events;
    }

    /**
     * The token reply, or nothing if the grant has ended. Nothing is spent until all else is known to be in order, so that
     * a client can try again after an outage.
     */
    Mono<ObjectNode> redeem(Redemption redemption, Grant grant, Set<Scope> asked, IncomingRequest incoming) {
        GrantKey key = redemption.key();
        return grants.callerOf(grant.id(), key, incoming.trace())
                .onErrorComplete(
                        failure -> RequestRefusedException.is(failure, 401) || RequestRefusedException.is(failure, 403))
                .delayUntil(limits::admitTokenRequest)
                .filterWhen(caller -> redemption.isRefresh()
                        ? revokeUnless(
                                sessions.allowRefresh(grant, key, incoming.trace()),
                                "PROVIDER_SESSION_ENDED",
                                grant,
                                incoming)
                        : Mono.just(true))
                .filterWhen(caller -> revokeUnless(redemption.spend(), "TOKEN_REUSED", grant, incoming))
                .flatMap(caller -> issue(grant, key, caller.limitedTo(asked).scopes(), incoming.origin()));
    }

    private Mono<Boolean> revokeUnless(Mono<Boolean> check, String reason, Grant grant, IncomingRequest incoming) {
        return check.delayUntil(passed -> passed
                ? Mono.empty()
                : grants.revoke(grant.id())
                        .doOnSuccess(done -> events.refused(reason, grant.caller(), incoming.trace())));
    }

    private Mono<ObjectNode> issue(Grant grant, GrantKey key, Set<Scope> scopes, String origin) {
        String scope = String.join(" ", ScopeNames.of(grant.caller().catalogue(), scopes));
        return clients.keep(grant.clientId())
                .then(grants.renew(grant.id()))
                .flatMap(renewed -> accessTokens.issue(renewed, key, scopes, origin))
                .map(accessToken -> Json.object()
                        .put("access_token", accessToken)
                        .put("token_type", "Bearer")
                        .put("expires_in", AccessTokens.LIFETIME.toSeconds())
                        .put("scope", scope))
                .flatMap(reply -> grant.refreshes()
                        ? refreshTokens.issue(grant.id(), key).map(token -> reply.put("refresh_token", token))
                        : Mono.just(reply));
    }
}
