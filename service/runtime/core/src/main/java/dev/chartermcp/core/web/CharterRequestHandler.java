package dev.chartermcp.core.web;

import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.observe.Spans;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;
import reactor.util.context.Context;

/**
 * Every request comes in here. MCP requests go straight to their transport, since WebFlux's dispatch would cost more
 * than the call itself; all others go on to WebFlux.
 */
@Component
final class CharterRequestHandler implements NettyRouteProvider {
    private final Settings settings;
    private final Endpoints endpoints;
    private final McpEndpoint mcp;
    private final ObjectProvider<HttpHandler> webFlux;
    private final ErrorResponses failures;
    private final Metrics metrics;
    private final Spans spans;

    CharterRequestHandler(
            Settings settings,
            Endpoints endpoints,
            McpEndpoint mcp,
            ObjectProvider<HttpHandler> webFlux,
            ErrorResponses failures,
            Metrics metrics,
            Spans spans) {
        this.settings = settings;
        this.endpoints = endpoints;
        this.mcp = mcp;
        this.webFlux = webFlux;
        this.failures = failures;
        this.metrics = metrics;
        this.spans = spans;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        var otherRoutes = new ReactorHttpHandlerAdapter(webFlux.getObject());
        return routes.route(request -> true, (request, response) -> receive(request, response, otherRoutes));
    }

    private Mono<Void> receive(
            HttpServerRequest request, HttpServerResponse response, ReactorHttpHandlerAdapter otherRoutes) {
        long began = System.nanoTime();
        Spans.Request span = spans.request(Trace.continuing(
                request.requestHeaders().get(Trace.PARENT),
                request.requestHeaders().get(Trace.STATE)));
        var incoming = new IncomingRequest(request, span.trace(), settings.http());
        Endpoints.Endpoint endpoint = endpoints.at(incoming.path());
        CatalogueSettings catalogue =
                (endpoint == null ? endpoints.ownerOf(incoming.path()) : endpoint.catalogue()).settings();
        response.header(Trace.REQUEST_ID, incoming.trace().requestId());
        return Mono.defer(() -> {
                    BrowserGuard.check(incoming, catalogue.origins(), response.responseHeaders());
                    if (BrowserGuard.isPreflight(incoming)) {
                        return response.status(204).send();
                    }
                    return endpoint == null
                            ? otherRoutes.apply(request, response).contextWrite(Context.of(IncomingRequest.class, incoming))
                            : mcp.serve(incoming, endpoint, response);
                })
                .onErrorResume(failure -> failures.answer(failure, incoming, response))
                .doFinally(signal -> {
                    String route = endpoint == null ? "other" : catalogue.name();
                    metrics.request(route, response.status().code(), System.nanoTime() - began);
                    span.end().accept(route, response.status().code());
                });
    }
}
