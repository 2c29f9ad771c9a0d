package dev.chartermcp.core.web;

import dev.chartermcp.core.request.IncomingRequest;
import org.springframework.web.reactive.function.server.RouterFunctions;

/** A bean that adds routes to Charter's own, with its checks, errors, metrics and {@link IncomingRequest}. */
public interface RouteProvider {
    void addTo(RouterFunctions.Builder routes);
}
