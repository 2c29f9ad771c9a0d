package dev.chartermcp.boot.standalone;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.observe.AuditTrail;
import dev.chartermcp.core.web.CharterHealthIndicator;
import dev.chartermcp.core.web.RouteProvider;
import java.util.Set;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /health} asks the backends. Liveness and readiness do not, since restarting us would not mend one. */
final class HealthRoutes implements RouteProvider {
    private final Catalogues catalogues;
    private final CharterHealthIndicator indicator;
    private final ApplicationAvailability availability;

    HealthRoutes(Catalogues catalogues, AuditTrail audit, ApplicationAvailability availability) {
        this.catalogues = catalogues;
        this.indicator = new CharterHealthIndicator(catalogues, audit);
        this.availability = availability;
    }

    @Override
    public void addTo(RouterFunctions.Builder routes) {
        routes.GET("/health", request -> indicator.health().flatMap(HealthRoutes::report))
                .GET("/health/live", request -> answer(true, Json.object().put("status", "ok")))
                .GET("/health/ready", request -> {
                    // It has no state yet for a moment after the port opens, and serves by then.
                    boolean ready = availability.getState(ReadinessState.class) != ReadinessState.REFUSING_TRAFFIC;
                    return answer(ready, Json.object().put("status", ready ? "ok" : "draining"));
                });
        for (ServedCatalogue catalogue : catalogues.all()) {
            routes.GET(
                    "/" + catalogue.name() + "/health",
                    request -> indicator.health(Set.of(catalogue.name())).flatMap(HealthRoutes::report));
        }
    }

    private static Mono<ServerResponse> report(Health health) {
        boolean up = Status.UP.equals(health.getStatus());
        ObjectNode body = Json.object().put("status", up ? "ok" : "degraded").put("version", Version.current());
        health.getDetails().forEach(body::putPOJO);
        return answer(up, body);
    }

    private static Mono<ServerResponse> answer(boolean healthy, ObjectNode body) {
        return ServerResponse.status(healthy ? 200 : 503)
                .cacheControl(CacheControl.noStore())
                .bodyValue(body);
    }
}
