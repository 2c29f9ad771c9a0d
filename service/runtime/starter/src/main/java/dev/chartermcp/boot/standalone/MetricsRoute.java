package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.RouteProvider;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** {@code /metrics}. Behind a proxy every peer is the proxy, so only the token counts, never the address. */
record MetricsRoute(PrometheusMeterRegistry registry, Settings settings) implements RouteProvider {
    private static final MediaType PROMETHEUS_TEXT = MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8");

    @Override
    public void addTo(RouterFunctions.Builder routes) {
        // A scrape reads /proc.
        Mono<String> scrape = Mono.fromSupplier(registry::scrape).subscribeOn(Schedulers.boundedElastic());
        routes.GET("/metrics", request -> {
            authorise(IncomingRequest.of(request));
            return ServerResponse.ok().contentType(PROMETHEUS_TEXT).body(scrape, String.class);
        });
    }

    private void authorise(IncomingRequest incoming) {
        Secret token = requireNonNull(settings.standalone()).metricsToken();
        if (token == null && (settings.production() || settings.http().publicUrl() != null)) {
            throw new RequestRefusedException(403, "METRICS_DISABLED", "Metrics are off until METRICS_TOKEN is set.");
        }
        if (token != null && !token.matches(requireNonNullElse(incoming.credential(), ""))) {
            throw new RequestRefusedException(401, "UNAUTHORIZED", "Send METRICS_TOKEN as a Bearer token.")
                    .withHeader("WWW-Authenticate", "Bearer");
        }
    }
}
