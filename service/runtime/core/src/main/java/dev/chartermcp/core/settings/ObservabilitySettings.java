package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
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

    static ObservabilitySettings read(Variables variables) {
        return new ObservabilitySettings(
                variables.choice(
                        "LOG_LEVEL",
                        variables.production() ? "warn" : "info",
                        List.of("debug", "info", "warn", "error")),
                Duration.ofMillis(variables.integer("SLOW_REQUEST_MS", 5_000, 1, 3_600_000)),
                Secret.read(variables, "METRICS_TOKEN"),
                variables.url("OTEL_EXPORTER_OTLP_ENDPOINT").orElse(null));
    }
}
