package dev.chartermcp.core.web;

import java.util.function.Function;
import org.springframework.core.Ordered;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebHandler;
import reactor.core.publisher.Mono;

/** Has WebFlux dispatch a request to Charter, behind whatever filters the application has. */
public record CharterHandlerMapping(Function<ServerWebExchange, Mono<WebHandler>> handlers, int order)
        implements HandlerMapping, Ordered {
    @Override
    public Mono<Object> getHandler(ServerWebExchange exchange) {
        Mono<WebHandler> found = handlers.apply(exchange);
        // WebFlux leaves a preflight to the mapping, and never calls its handler.
        return (CorsUtils.isPreFlightRequest(exchange.getRequest())
                        ? found.delayUntil(handler -> handler.handle(exchange))
                        : found)
                .cast(Object.class);
    }

    @Override
    public int getOrder() {
        return order;
    }
}
