package dev.chartermcp.core.web;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.request.IncomingRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.springframework.http.codec.HttpMessageWriter;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.HandlerStrategies;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.result.view.ViewResolver;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.ServerWebExchangeDecorator;
import org.springframework.web.server.WebHandler;
import reactor.core.publisher.Mono;

/**
 * The requests that are Charter's. It authenticates them itself, so a host application's security chain should permit
 * what this matches, without CSRF tokens and without checking the bearer token.
 */
@Component
public final class CharterPaths implements ServerWebExchangeMatcher {
    /** Charter's own, so that a host application's Jackson settings change nothing on the wire. */
    private final HandlerStrategies codecs = HandlerStrategies.builder()
            .codecs(configurer -> configurer.defaultCodecs().jacksonJsonEncoder(new JacksonJsonEncoder(Json.MAPPER)))
            .build();

    private final ServerResponse.Context writing = new ServerResponse.Context() {
        @Override
        public List<HttpMessageWriter<?>> messageWriters() {
            return codecs.messageWriters();
        }

        @Override
        public List<ViewResolver> viewResolvers() {
            return List.of();
        }
    };

    private final Endpoints endpoints;
    private final CharterRequestHandler requests;
    private final RouterFunction<ServerResponse> routes;

    CharterPaths(Endpoints endpoints, CharterRequestHandler requests, List<RouteProvider> providers) {
        this.endpoints = endpoints;
        this.requests = requests;
        RouterFunctions.Builder builder = RouterFunctions.route();
        providers.forEach(provider -> provider.addTo(builder));
        routes = builder.build();
    }

    @Override
    public Mono<MatchResult> matches(ServerWebExchange exchange) {
        // Routing leaves the matched pattern in the attributes, and would later add the same to it again.
        Map<String, Object> scratch = new HashMap<>(exchange.getAttributes());
        var trial = new ServerWebExchangeDecorator(exchange) {
            @Override
            public Map<String, Object> getAttributes() {
                return scratch;
            }
        };
        return handlerOf(trial).hasElement().flatMap(ours -> ours ? MatchResult.match() : MatchResult.notMatch());
    }

    /** Empty if the request is not Charter's. */
    public Mono<WebHandler> handlerOf(ServerWebExchange exchange) {
        Endpoints.Endpoint endpoint = endpoints.at(IncomingRequest.pathOf(exchange.getRequest()));
        if (endpoint != null) {
            return Mono.just(same -> requests.handle(same.getRequest(), same.getResponse(), endpoint));
        }
        ServerRequest request = ServerRequest.create(exchange, codecs.messageReaders());
        return routes.route(request)
                .map(route -> same -> requests.handle(
                        same, () -> route.handle(request).flatMap(response -> response.writeTo(same, writing))));
    }
}
