package dev.chartermcp.boot.standalone;

import dev.chartermcp.boot.console.ConsoleRoutes;
import dev.chartermcp.core.observe.AuditTrail;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.web.CharterHandlerMapping;
import dev.chartermcp.core.web.CharterRequestHandler;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.web.reactive.HandlerMapping;
import reactor.core.publisher.Mono;
import reactor.netty.resources.LoopResources;

/** What Charter takes over where there is no host application to leave it to. */
@Configuration(proxyBeanMethods = false)
@Import({
    ConsoleRoutes.class,
    DirectEndpoints.class,
    HealthRoutes.class,
    MetricsRoute.class,
    PipelineLimit.class,
    SlowClients.class,
    StdioSession.class
})
class StandaloneConfiguration {
    /** The server and its backend clients share these loops, so that a call stays on the thread it came in on. */
    @Bean
    ReactorResourceFactory reactorResourceFactory() {
        var resources = new ReactorResourceFactory();
        resources.setUseGlobalResources(false);
        resources.setLoopResourcesSupplier(
                () -> LoopResources.create("charter", Runtime.getRuntime().availableProcessors(), true));
        resources.setShutdownQuietPeriod(Duration.ZERO);
        return resources;
    }

    @Bean
    AuditTrail charterAuditTrail() {
        return Logging.AUDIT_TRAIL;
    }

    @Bean
    PrometheusMeterRegistry charterMeterRegistry() {
        var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Stream.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new FileDescriptorMetrics())
                .forEach(meters -> meters.bindTo(registry));
        FunctionCounter.builder("charter.log.dropped", this, unused -> Logging.dropped())
                .register(registry);
        return registry;
    }

    /** A path that nothing else has is refused in Charter's words too. */
    @Bean
    HandlerMapping charterNotFound(CharterRequestHandler requests) {
        return new CharterHandlerMapping(
                unmapped -> Mono.just(exchange -> requests.handle(
                        exchange, () -> Mono.error(new RequestRefusedException(404, "NOT_FOUND", "Not Found.")))),
                Ordered.LOWEST_PRECEDENCE);
    }
}
