package dev.chartermcp.core.web;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.observe.Spans;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.HttpSettings;
import dev.chartermcp.core.settings.Settings;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** What every request on one of Charter's paths goes through: its id, the browser checks, errors and metrics. */
@Component
public final class CharterRequestHandler {
    private final HttpSettings settings;
    private final BrowserGuard guard;
    private final Endpoints endpoints;
    private final McpEndpoint mcp;
    private final ErrorResponses errors;
    private final Metrics metrics;
    private final Spans spans;

    CharterRequestHandler(
            Settings settings,
            Endpoints endpoints,
            McpEndpoint mcp,
            ErrorResponses errors,
            Metrics metrics,
            Spans spans) {
        this.settings = settings.http();
        this.guard = new BrowserGuard(settings.http());
        this.endpoints = endpoints;
        this.mcp = mcp;
        this.errors = errors;
        this.metrics = metrics;
        this.spans = spans;
    }

    /** Serves an MCP endpoint. */
    public Mono<Void> handle(ServerHttpRequest request, ServerHttpResponse response, Endpoints.Endpoint endpoint) {
        ServedCatalogue catalogue = endpoint.catalogue();
        return handle(
                request,
                response,
                catalogue,
                catalogue.name(),
                incoming -> mcp.serve(incoming, endpoint, request, response));
    }

    /** Serves any other route, which finds its {@link IncomingRequest} among the exchange's attributes. */
    public Mono<Void> handle(ServerWebExchange exchange, Supplier<Mono<Void>> route) {
        ServerHttpRequest request = exchange.getRequest();
        return handle(
                request,
                exchange.getResponse(),
                endpoints.ownerOf(IncomingRequest.pathOf(request)),
                "other",
                incoming -> {
                    exchange.getAttributes().put(IncomingRequest.ATTRIBUTE, incoming);
                    return route.get();
                });
    }

    private Mono<Void> handle(
            ServerHttpRequest request,
            ServerHttpResponse response,
            ServedCatalogue owner,
            String label,
            Function<IncomingRequest, Mono<Void>> route) {
        long began = System.nanoTime();
        Spans.Request span = spans.request(Trace.continuing(
                request.getHeaders().getFirst(Trace.PARENT.toString()),
                request.getHeaders().getFirst(Trace.STATE.toString())));
        var incoming = new IncomingRequest(request, span.trace(), settings.publicUrl(), settings.trustedProxies());
        response.getHeaders().set(Trace.REQUEST_ID.toString(), incoming.trace().requestId());
        return Ready.now(() -> {
                    guard.check(request, response, incoming, owner.settings().origins());
                    if (request.getMethod().equals(HttpMethod.OPTIONS)) {
                        response.setStatusCode(HttpStatus.NO_CONTENT);
                        return response.setComplete();
                    }
                    return route.apply(incoming);
                })
                .onErrorResume(failure -> errors.answer(failure, incoming, response))
                .doFinally(signal -> {
                    incoming.markHandled();
                    int status = requireNonNullElse(response.getStatusCode(), HttpStatus.OK)
                            .value();
                    metrics.request(label, status, System.nanoTime() - began);
                    span.end().accept(label, status);
                });
    }
}
