package dev.chartermcp.embedded.ignitionrag.keys;

import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.Strings;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/** Answers the routes of the contract's public API with the internal ones, for the holder of a client key and with no versions. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class PublicRoutes implements WebFilter {
    private static final String PUBLIC = "/api/";
    private static final String INTERNAL = "/api/internal/mcp/";

    private record Route(String method, PathPattern path) {}

    private final ApiKeys keys;
    private final List<Route> routes;

    PublicRoutes(ApiKeys keys, IgnitionRagBackend backend) {
        this.keys = keys;
        routes = backend.publicContract().operations().stream()
                .map(operation ->
                        new Route(operation.method(), PathPatternParser.defaultInstance.parse(operation.path())))
                .toList();
    }

    public static boolean isOne(ServerWebExchange exchange) {
        return exchange.getAttributes().containsKey(PublicRoutes.class.getName());
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        String path = request.getPath().value();
        if (!path.startsWith(PUBLIC) || path.startsWith(INTERNAL)) {
            return chain.filter(exchange);
        }
        if (routes.stream()
                .noneMatch(route -> request.getMethod().matches(route.method())
                        && route.path().matches(request.getPath()))) {
            return Mono.error(new ApiException(
                    404, "ROUTE_NOT_OFFERED", "This backend has only the public routes that Charter calls."));
        }
        String key = Strings.CI.removeStart(
                Optional.ofNullable(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION))
                        .orElse(""),
                "Bearer ");
        return Blocking.call(() -> keys.holderOf(key)).flatMap(holder -> chain.filter(asInternal(exchange, holder)));
    }

    private static ServerWebExchange asInternal(ServerWebExchange exchange, Tenant holder) {
        exchange.getAttributes().put(PublicRoutes.class.getName(), true);
        ServerHttpResponse response = exchange.getResponse();
        response.beforeCommit(() -> Mono.fromRunnable(() -> {
            response.getHeaders().remove(HttpHeaders.ETAG);
            if (HttpStatus.ACCEPTED.equals(response.getStatusCode())) {
                response.setStatusCode(HttpStatus.OK);
            }
        }));
        String path = INTERNAL + exchange.getRequest().getPath().value().substring(PUBLIC.length());
        return exchange.mutate()
                .principal(Mono.just(holder::userId))
                .request(request -> request.path(path).headers(headers -> {
                    headers.remove(HttpHeaders.IF_MATCH);
                    headers.set(Tenants.ORGANIZATION_HEADER, holder.organizationId());
                    headers.set(Tenants.USER_HEADER, holder.userId());
                    headers.set(Tenants.SCOPE_HEADER, holder.scopeType());
                }))
                .build();
    }
}
