package dev.chartermcp.catalogues.ignitionrag.executions;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.client.ExecutionsClient;
import dev.chartermcp.spi.EventRoute;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** {@code /stream/{id}}: a run's events, as they happen. */
@Configuration(proxyBeanMethods = false)
class StreamRoute {
    @Bean
    EventRoute executionStream() {
        return new EventRoute(
                "ignitionrag",
                "/stream/{id}",
                "get_execution_status",
                (path, context) -> ExecutionEvents.follow(
                        context.backend(ExecutionsClient.class), requireNonNull(path.get("id"))));
    }
}
