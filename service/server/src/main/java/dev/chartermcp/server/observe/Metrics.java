package dev.chartermcp.server.observe;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Prometheus metrics. Every label comes from a contract or a fixed list, so their number is bounded. */
@Component
public final class Metrics {
    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 50_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<List<String>, Timer> timers = new ConcurrentHashMap<>();

    public Metrics() {
        new JvmMemoryMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        FunctionCounter.builder("charter.log.dropped", this, unused -> Logging.dropped())
                .register(registry);
    }

    public void request(String route, int status, long nanos) {
        time(nanos, List.of("charter.request", "route", route, "status", Integer.toString(status)));
    }

    public void authentication(String catalogue, String outcome, long nanos) {
        time(nanos, List.of("charter.authentication", "catalogue", catalogue, "outcome", outcome));
    }

    /** {@code outcome} is a status class such as {@code 2xx}, {@code failed} or {@code cancelled}. */
    public void backend(String catalogue, String outcome, long nanos) {
        time(nanos, List.of("charter.backend", "catalogue", catalogue, "outcome", outcome));
    }

    /** Error codes are the backend's to invent, so they are counted as one. */
    void tool(String catalogue, String tool, String outcome, long nanos) {
        String bounded = outcome.equals("ok") || outcome.equals("cancelled") || outcome.equals("input_required")
                ? outcome
                : "error";
        time(nanos, List.of("charter.tool", "catalogue", catalogue, "tool", tool, "outcome", bounded));
    }

    void refusal(String code) {
        registry.counter("charter.refusals", "code", code).increment();
    }

    public void gauge(String name, String catalogue, Supplier<Number> value) {
        Gauge.builder(name, value).tag("catalogue", catalogue).register(registry);
    }

    String scrape() {
        return registry.scrape();
    }

    private void time(long nanos, List<String> nameAndLabels) {
        timers.computeIfAbsent(
                        nameAndLabels,
                        key -> Timer.builder(key.get(0))
                                .tags(key.subList(1, key.size()).toArray(String[]::new))
                                .serviceLevelObjectives(BUCKETS)
                                .register(registry))
                .record(nanos, TimeUnit.NANOSECONDS);
    }
}
