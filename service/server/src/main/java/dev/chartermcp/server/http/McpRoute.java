package dev.chartermcp.server.http;

import dev.chartermcp.mcp.Surface;
import dev.chartermcp.mcp.http.StreamableHttp;
import dev.chartermcp.server.auth.Authenticator;
import dev.chartermcp.server.observe.Events;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.server.tools.Surfaces;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** An MCP endpoint: authenticates and admits a message, then hands the transport that caller's view. */
@Component
final class McpRoute {
    private final StreamableHttp transport = new StreamableHttp();
    private final Authenticator authenticator;
    private final Surfaces surfaces;
    private final Admissions admissions;
    private final Events events;

    McpRoute(Authenticator authenticator, Surfaces surfaces, Admissions admissions, Events events) {
        this.authenticator = authenticator;
        this.surfaces = surfaces;
        this.admissions = admissions;
        this.events = events;
    }

    Mono<Void> serve(Visit visit, Endpoints.Endpoint endpoint, HttpServerResponse response) {
        ServedCatalogue catalogue = endpoint.catalogue();
        return authenticator
                .authenticate(visit, catalogue)
                .flatMap(caller -> admissions
                        .admitMessage(caller, visit, catalogue)
                        .onErrorResume(Denial.class, denial -> {
                            events.refused(denial.code(), caller, visit.trace());
                            return StreamableHttp.refuse(response, denial.toRefusal(visit.trace()))
                                    .then(Mono.empty());
                        })
                        .flatMap(admission -> serve(
                                visit, endpoint, response, surfaces.of(catalogue, caller, visit::trace, admission))));
    }

    private Mono<Void> serve(Visit visit, Endpoints.Endpoint endpoint, HttpServerResponse response, Surface surface) {
        String legacyMethod = endpoint.legacyMethod();
        if (legacyMethod == null) {
            return transport.serve(visit.request(), response, surface);
        }
        String mode = endpoint.catalogue().settings().mode();
        if (!endpoint.catalogue().contract().legacyRouteModes().contains(mode)) {
            throw new Denial(
                    403, "FEATURE_NOT_AVAILABLE", "This route is closed in " + mode + " mode. POST to /mcp instead.");
        }
        return transport.serve(visit.request(), response, surface, legacyMethod);
    }
}
