package dev.chartermcp.server.http;

import dev.chartermcp.common.Json;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Gives WebFlux routes the front door's {@link Visit}, and its way of answering failures. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class WebFluxBridge implements WebFilter {
    private final Failures failures;

    WebFluxBridge(Failures failures) {
        this.failures = failures;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return Mono.deferContextual(context -> {
            Visit visit = context.get(Visit.class);
            ServerHttpResponse response = exchange.getResponse();
            exchange.getAttributes().put(Visit.ATTRIBUTE, visit);
            return chain.filter(exchange)
                    .onErrorResume(failure -> !response.isCommitted(), failure -> answer(failure, visit, response));
        });
    }

    private Mono<Void> answer(Throwable failure, Visit visit, ServerHttpResponse response) {
        Denial denial = failures.denialOf(failure, visit);
        response.setRawStatusCode(denial.status());
        denial.headers().forEach(response.getHeaders()::set);
        response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
        response.getHeaders().setCacheControl(CacheControl.noStore());
        byte[] body = Json.MAPPER.writeValueAsBytes(denial.toJson(visit.trace()));
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
