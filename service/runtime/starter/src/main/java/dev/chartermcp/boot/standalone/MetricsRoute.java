package dev.chartermcp.boot.standalone;

import dev.chartermcp.core.observe.Metrics;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** {@code /metrics}. Behind a proxy every peer is the proxy, so only the token counts, never the address. */
@Configuration(proxyBeanMethods = false)
class MetricsRoute {
    private static final MediaType PROMETHEUS_TEXT = MediaType.parseMediaType("text/plain;version=0.0.4;charset=utf-8");

    @Bean
    RouterFunction<ServerResponse> metricsRoutes(Metrics metrics, Settings settings) {
        // A scrape reads /proc.
        Mono<String> scrape = Mono.fromSupplier(metrics::scrape).subscribeOn(Schedulers.boundedElastic());
        return RouterFunctions.route()
                .GET("/metrics", request -> {
                    authorise(IncomingRequest.of(request), settings);
                    return ServerResponse.ok().contentType(PROMETHEUS_TEXT).body(scrape, String.class);
                })
                .build();
    }

    private static void authorise(IncomingRequest incoming, Settings settings) {
        Secret token = settings.observability().metricsToken();
        if (token == null && (settings.production() || settings.http().publicUrl() != null)) {
            throw new RequestRefusedException(403, "METRICS_DISABLED", "Metrics are off until METRICS_TOKEN is set.");
        }
        if (token != null && !token.matches(requireNonNullElse(incoming.credential(), ""))) {
            throw new RequestRefusedException(401, "UNAUTHORIZED", "Send METRICS_TOKEN as a Bearer token.")
                    .withHeader("WWW-Authenticate", "Bearer");
        }
    }
}
