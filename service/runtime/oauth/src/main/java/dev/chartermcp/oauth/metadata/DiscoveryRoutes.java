package dev.chartermcp.oauth.metadata;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.Challenges;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import dev.chartermcp.oauth.clients.Client;
import dev.chartermcp.oauth.provider.IdentityProvider;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** The well-known documents by which a client that has only a URL finds out how to sign in. */
@Configuration(proxyBeanMethods = false)
class DiscoveryRoutes {

    private final OAuthSettings settings;
    private final Catalogues catalogues;
    private final Endpoints endpoints;
    private final Challenges challenges;
    private final IdentityProvider provider;

    DiscoveryRoutes(
            Settings settings,
            Catalogues catalogues,
            Endpoints endpoints,
            Challenges challenges,
            IdentityProvider provider) {
        this.challenges = challenges;
        this.provider = provider;
        this.settings = settings.oauth();
        this.catalogues = catalogues;
        this.endpoints = endpoints;
    }

    @Bean
    RouteProvider charterDiscoveryRoutes() {
        return routes -> routes.GET(
                        Challenges.PROTECTED_RESOURCE + "/{*endpoint}",
                        request -> settings.enabled(),
                        request -> answer(request, false, this::protectedResource))
                .GET(
                        "/.well-known/{document:oauth-authorization-server|openid-configuration}/{*endpoint}",
                        request -> settings.issuesTokens(),
                        request -> answer(request, true, (origin, endpoint) -> authorizationServer(origin)))
                // Tokens are signed with a shared secret, so there is no public key. Clients still require the URL.
                .GET(
                        "/oauth/jwks",
                        request -> settings.issuesTokens(),
                        request -> ServerResponse.ok().bodyValue(Json.object().set("keys", Json.array())));
    }

    /** With {@code atRoot}, the document is there even where the root is no endpoint, as in a host application. */
    private Mono<ServerResponse> answer(
            ServerRequest request, boolean atRoot, BiFunction<String, String, ObjectNode> document) {
        String endpoint = request.pathVariable("endpoint").replaceFirst("/$", "");
        return endpoints.catalogueAt(endpoint).isEmpty() && !(atRoot && endpoint.isEmpty())
                ? ServerResponse.notFound().build()
                : ServerResponse.ok()
                        .contentType(MediaType.APPLICATION_JSON)
                        .bodyValue(document.apply(IncomingRequest.of(request).origin(), endpoint));
    }

    private ObjectNode protectedResource(String origin, String endpoint) {
        ServedCatalogue catalogue = endpoints.catalogueAt(endpoint).orElseThrow();
        String issuer = settings.issuesTokens() ? origin : provider.issuer();
        return Json.object()
                .put("resource", origin + endpoint)
                .put("resource_name", catalogue.contract().title())
                .putPOJO("authorization_servers", List.of(issuer))
                .putPOJO("scopes_supported", challenges.scopesToAskFor(catalogue))
                .putPOJO("bearer_methods_supported", List.of("header"));
    }

    private ObjectNode authorizationServer(String origin) {
        List<String> scopes = Stream.concat(
                        catalogues.all().stream().flatMap(catalogue -> ScopeNames.of(catalogue).stream()),
                        Stream.of("offline_access"))
                .toList();
        return Json.object()
                .put("issuer", origin)
                .put("authorization_endpoint", origin + "/oauth/authorize")
                .put("token_endpoint", origin + "/oauth/token")
                .put("registration_endpoint", origin + "/oauth/register")
                .put("revocation_endpoint", origin + "/oauth/revoke")
                .put("userinfo_endpoint", origin + "/oauth/userinfo")
                .put("jwks_uri", origin + "/oauth/jwks")
                .putPOJO("scopes_supported", scopes)
                .putPOJO("response_types_supported", List.of("code"))
                .putPOJO("response_modes_supported", List.of("query"))
                .putPOJO("grant_types_supported", Client.GRANT_TYPES)
                .putPOJO("code_challenge_methods_supported", List.of("S256"))
                .putPOJO("token_endpoint_auth_methods_supported", Client.AUTH_METHODS)
                .putPOJO("revocation_endpoint_auth_methods_supported", Client.AUTH_METHODS)
                .put("client_id_metadata_document_supported", true)
                .put("authorization_response_iss_parameter_supported", true)
                // No ID token is issued, but clients refuse the OpenID form of this document without these two.
                .putPOJO("subject_types_supported", List.of("public"))
                .putPOJO("id_token_signing_alg_values_supported", List.of("RS256"));
    }
}
