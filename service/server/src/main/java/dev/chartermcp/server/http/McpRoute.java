package dev.chartermcp.server.http;

import dev.chartermcp.mcp.Surface;
import dev.chartermcp.mcp.http.StreamableHttp;
import dev.chartermcp.server.auth.Authenticator;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.server.tools.Surfaces;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** An MCP endpoint: authenticates, then hands the transport that caller's view. */
@Component
final class McpRoute {
    private final StreamableHttp transport = new StreamableHttp();
    private final Authenticator authenticator;
    private final Surfaces surfaces;
    private final Admissions admissions;

    McpRoute(Authenticator authenticator, Surfaces surfaces, Admissions admissions) {
        this.authenticator = authenticator;
        this.surfaces = surfaces;
        this.admissions = admissions;
    }

    Mono<Void> serve(Visit visit, Endpoints.Endpoint endpoint, HttpServerResponse response) {
        ServedCatalogue catalogue = endpoint.catalogue();
        return authenticator.authenticate(visit, catalogue).flatMap(caller -> {
            Surface surface = surfaces.of(catalogue, caller, visit::trace, admissions.of(caller, visit, catalogue));
            String legacyMethod = endpoint.legacyMethod();
            if (legacyMethod == null) {
                return transport.serve(visit.request(), response, surface);
            }
            String mode = catalogue.settings().mode();
            if (!catalogue.contract().legacyRouteModes().contains(mode)) {
                throw new Denial(
                        403,
                        "FEATURE_NOT_AVAILABLE",
                        "This route is closed in " + mode + " mode. POST to /mcp instead.");
            }
            return transport.serve(visit.request(), response, surface, legacyMethod);
        });
    }
}
