package dev.chartermcp.core.observe;

import dev.chartermcp.boot.standalone.Logging;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Prometheus metrics. Every label comes from a contract or a fixed list, or has a cap on its values. */
@Component
public final class Metrics {
    static final int MAX_REFUSAL_CODES = 32;

    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 50_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<List<String>, Timer> timers = new ConcurrentHashMap<>();
    private final Set<String> refusalCodes = new HashSet<>();
    private final Counter localLimits = registry.counter("charter.limits.fallback");

    public Metrics() {
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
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

    /** {@code outcome} is a status class such as {@code 2xx}, or {@code failed}. */
    public void backend(String catalogue, String outcome, long nanos) {
        time(nanos, List.of("charter.backend", "catalogue", catalogue, "outcome", outcome));
    }

    /** A rate limit was counted in memory because Redis did not answer. */
    public void limitCountedLocally() {
        localLimits.increment();
    }

    void tool(String catalogue, String tool, String outcome, long nanos) {
        time(nanos, List.of("charter.tool", "catalogue", catalogue, "tool", tool, "outcome", outcome));
    }

    /** Some codes are passed on from a backend, which may invent any number. */
    synchronized void refusal(String code) {
        if (refusalCodes.size() < MAX_REFUSAL_CODES) {
            refusalCodes.add(code);
        }
        registry.counter("charter.refusals", "code", refusalCodes.contains(code) ? code : "OTHER")
                .increment();
    }

    public void gauge(String name, Supplier<Number> value) {
        Gauge.builder(name, value).register(registry);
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
