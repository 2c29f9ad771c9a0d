package dev.chartermcp.core.web;

import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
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

/** Gives WebFlux routes the front door's {@link IncomingRequest}, and its way of answering failures. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class WebFluxBridge implements WebFilter {
    private final ErrorResponses failures;

    WebFluxBridge(ErrorResponses failures) {
        this.failures = failures;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return Mono.deferContextual(context -> {
            IncomingRequest incoming = context.get(IncomingRequest.class);
            ServerHttpResponse response = exchange.getResponse();
            exchange.getAttributes().put(IncomingRequest.ATTRIBUTE, incoming);
            return chain.filter(exchange)
                    .onErrorResume(failure -> !response.isCommitted(), failure -> answer(failure, incoming, response));
        });
    }

    private Mono<Void> answer(Throwable failure, IncomingRequest incoming, ServerHttpResponse response) {
        RequestRefusedException refusal = failures.refusalOf(failure, incoming);
        response.setRawStatusCode(refusal.status());
        refusal.headers().forEach(response.getHeaders()::set);
        response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
        response.getHeaders().setCacheControl(CacheControl.noStore());
        byte[] body = Json.MAPPER.writeValueAsBytes(refusal.toJson(incoming.trace()));
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
