package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.contract.BackendContract;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.CacheControl;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** {@code /health} asks the backends. Liveness and readiness do not, since restarting us would not mend one. */
@Configuration(proxyBeanMethods = false)
class HealthRoutes {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** The route needs no credential, so it must not be a way to flood a backend. */
    private static final Duration ANSWER_KEPT_FOR = Duration.ofSeconds(1);

    private final Map<String, Mono<Boolean>> backends = new LinkedHashMap<>();
    private volatile boolean draining;

    HealthRoutes(Catalogues catalogues) {
        catalogues
                .all()
                .forEach(catalogue ->
                        backends.put(catalogue.name(), isUp(catalogue).cache(ANSWER_KEPT_FOR)));
    }

    @Bean
    RouterFunction<ServerResponse> healthRouter() {
        RouterFunctions.Builder routes = RouterFunctions.route()
                .GET("/health", request -> report(backends.keySet()))
                .GET("/health/live", request -> answer(true, Json.object().put("status", "ok")))
                .GET(
                        "/health/ready",
                        request -> answer(!draining, Json.object().put("status", draining ? "draining" : "ok")));
        backends.keySet().forEach(name -> routes.GET("/" + name + "/health", request -> report(Set.of(name))));
        return routes.build();
    }

    @EventListener(ContextClosedEvent.class)
    void drain() {
        draining = true;
    }

    private Mono<ServerResponse> report(Set<String> names) {
        return Flux.fromIterable(names)
                .flatMap(name -> requireNonNull(backends.get(name)).map(up -> Map.entry(name, up)))
                .collectMap(Map.Entry::getKey, Map.Entry::getValue, TreeMap::new)
                .flatMap(states -> {
                    boolean auditStalled = Logging.isAuditStalled();
                    boolean healthy = !states.containsValue(false) && !auditStalled;
                    ObjectNode body = Json.object()
                            .put("status", healthy ? "ok" : "degraded")
                            .put("version", Version.current())
                            .put("audit", auditStalled ? "stalled" : "ok");
                    ObjectNode details = body.putObject("backends");
                    states.forEach((name, up) -> details.put(name, up ? "ok" : "down"));
                    return answer(healthy, body);
                });
    }

    private static Mono<ServerResponse> answer(boolean healthy, ObjectNode body) {
        return ServerResponse.status(healthy ? 200 : 503)
                .cacheControl(CacheControl.noStore())
                .bodyValue(body);
    }

    /** A backend that lacks the route has still answered. One that refuses our credential is of no use. */
    private static Mono<Boolean> isUp(ServedCatalogue catalogue) {
        BackendContract contract = catalogue.contract().backend();
        // Where the backend has no keys, no user is admitted while this read fails.
        boolean mustSucceed = contract.keys() == null && contract.healthOperation() != null;
        BackendRequest request = contract.healthOperation() == null
                ? new BackendRequest("GET", "/", Map.of(), null)
                : BackendRequest.of(contract.operation(contract.healthOperation()), null);
        return Mono.defer(() -> catalogue.backend().exchange(request, Sender.server(Trace.start())))
                .map(reply -> mustSucceed ? reply.succeeded() : reply.status() < 500 && reply.status() != 401)
                .timeout(TIMEOUT)
                .onErrorReturn(false);
    }
}
