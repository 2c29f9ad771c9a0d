package dev.chartermcp.server.settings;

import dev.chartermcp.common.Environment;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is logged, who may read the metrics, and where spans go. */
public record ObservabilitySettings(
        String logLevel,
        Duration slowRequest,
        @Nullable Secret metricsToken,
        @Nullable URI otlpEndpoint) {

    static ObservabilitySettings read(Environment environment) {
        return new ObservabilitySettings(
                environment.choice(
                        "LOG_LEVEL",
                        environment.production() ? "warn" : "info",
                        List.of("debug", "info", "warn", "error")),
                Duration.ofMillis(environment.integer("SLOW_REQUEST_MS", 5_000, 1, 3_600_000)),
                Secret.read(environment, "METRICS_TOKEN"),
                environment.url("OTEL_EXPORTER_OTLP_ENDPOINT").orElse(null));
    }
}
