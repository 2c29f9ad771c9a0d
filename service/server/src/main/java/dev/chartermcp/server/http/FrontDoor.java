package dev.chartermcp.server.http;

import dev.chartermcp.server.observe.Metrics;
import dev.chartermcp.server.observe.Spans;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.server.settings.CatalogueSettings;
import dev.chartermcp.server.settings.Settings;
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
final class FrontDoor implements NettyRouteProvider {
    private final Settings settings;
    private final Endpoints endpoints;
    private final McpRoute mcp;
    private final ObjectProvider<HttpHandler> webFlux;
    private final Failures failures;
    private final Metrics metrics;
    private final Spans spans;

    FrontDoor(
            Settings settings,
            Endpoints endpoints,
            McpRoute mcp,
            ObjectProvider<HttpHandler> webFlux,
            Failures failures,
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
        var visit = new Visit(request, span.trace(), settings.http());
        Endpoints.Endpoint endpoint = endpoints.at(visit.path());
        CatalogueSettings catalogue =
                (endpoint == null ? endpoints.ownerOf(visit.path()) : endpoint.catalogue()).settings();
        response.header(Trace.REQUEST_ID, visit.trace().requestId());
        return Mono.defer(() -> {
                    BrowserGuard.check(visit, catalogue.origins(), response.responseHeaders());
                    if (BrowserGuard.isPreflight(visit)) {
                        return response.status(204).send();
                    }
                    return endpoint == null
                            ? otherRoutes.apply(request, response).contextWrite(Context.of(Visit.class, visit))
                            : mcp.serve(visit, endpoint, response);
                })
                .onErrorResume(failure -> failures.answer(failure, visit, response))
                .doFinally(signal -> {
                    String route = endpoint == null ? "other" : catalogue.name();
                    metrics.request(route, response.status().code(), System.nanoTime() - began);
                    span.end().accept(route, response.status().code());
                });
    }
}
