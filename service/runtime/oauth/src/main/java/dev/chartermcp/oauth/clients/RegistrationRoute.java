package dev.chartermcp.oauth.clients;

import com.nimbusds.oauth2.sdk.client.RegistrationError;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.limits.Attempts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestSource;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.JsonEndpoints;
import dev.chartermcp.oauth.OAuthException;
import dev.chartermcp.oauth.SmallBody;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Dynamic client registration (RFC 7591). */
@Configuration(proxyBeanMethods = false)
class RegistrationRoute {
    private final Clients clients;
    private final Attempts attempts;
    private final Clock clock;

    RegistrationRoute(Clients clients, Attempts attempts, Clock clock) {
        this.clients = clients;
        this.attempts = attempts;
        this.clock = clock;
    }

    @Bean
    RouteProvider charterRegistrationRoutes(Settings settings, JsonEndpoints json) {
        return routes -> routes.POST(
                "/oauth/register", request -> settings.oauth().issuesTokens(), json.of(201, this::register));
    }

    private Mono<ObjectNode> register(ServerRequest request) {
        RequestSource source = IncomingRequest.of(request).source();
        return attempts.count(source)
                .then(SmallBody.of(request))
                .map(body -> OAuthException.parsing(
                        () -> Json.MAPPER.readTree(body), RegistrationError.INVALID_CLIENT_METADATA))
                .map(ClientDescription::of)
                .flatMap(description -> {
                    String method = authMethodOf(description);
                    String secret = method.equals("none") ? null : Unguessable.token();
                    Client client = description.as(Unguessable.token(), secret == null ? null : Digests.sha256(secret));
                    return clients.register(client, source.name()).thenReturn(reply(client, method, secret));
                });
    }

    private static String authMethodOf(ClientDescription description) {
        if (description.authMethods().isEmpty()) {
            return "client_secret_basic";
        }
        return description.authMethods().stream()
                .filter(Client.AUTH_METHODS::contains)
                .findFirst()
                .orElseThrow(() -> new OAuthException(
                        RegistrationError.INVALID_CLIENT_METADATA,
                        "token_endpoint_auth_method must be one of " + String.join(", ", Client.AUTH_METHODS) + "."));
    }

    private ObjectNode reply(Client client, String method, @Nullable String secret) {
        ObjectNode reply = Json.object()
                .put("client_id", client.id())
                .put("client_id_issued_at", clock.instant().getEpochSecond())
                .put("client_name", client.name())
                .put("token_endpoint_auth_method", method)
                .putPOJO("redirect_uris", client.redirectUris())
                .putPOJO("grant_types", client.grantTypes())
                .putPOJO("response_types", List.of("code"));
        return secret == null ? reply : reply.put("client_secret", secret).put("client_secret_expires_at", 0);
    }
}
