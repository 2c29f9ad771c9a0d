package dev.chartermcp.core.settings;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What counts as slow, and where spans go. */
public record ObservabilitySettings(
        Duration slowRequest, @Nullable URI otlpEndpoint) {
    static ObservabilitySettings read(SettingsReader reader) {
        CharterProperties given = reader.properties();
        return new ObservabilitySettings(
                Duration.ofMillis(given.slowRequestMs()),
                reader.url("charter.otel-exporter-otlp-endpoint", given.otelExporterOtlpEndpoint()));
    }
}
