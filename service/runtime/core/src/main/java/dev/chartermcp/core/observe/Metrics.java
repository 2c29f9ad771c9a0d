package dev.chartermcp.core.observe;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Charter's meters. Every label comes from a contract or a fixed list, or has a cap on its values. */
public final class Metrics {
    public static final int MAX_REFUSAL_CODES = 32;

    private static final Duration[] BUCKETS = IntStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 50_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final Map<List<String>, Timer> timers = new ConcurrentHashMap<>();
    private final Set<String> refusalCodes = new HashSet<>();
    private final Counter localLimits;

    public Metrics(MeterRegistry registry) {
        this.registry = registry;
        localLimits = registry.counter("charter.limits.fallback");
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
