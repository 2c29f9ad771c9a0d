package dev.chartermcp.server.backend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one backend's tenants out of each other's way. Each has its own breaker and share of the connections, so the
 * one whose calls hang is the only one refused.
 */
final class Isolation {
    static final int MAX_CALLS = 1_024;
    static final int MAX_CALLS_PER_TENANT = 256;

    private static final BulkheadConfig TENANT_SHARE = share(MAX_CALLS_PER_TENANT);
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(20)
            .minimumNumberOfCalls(20)
            .failureRateThreshold(80)
            .waitDurationInOpenState(Duration.ofSeconds(2))
            .permittedNumberOfCallsInHalfOpenState(3)
            .recordException(failure -> !(failure instanceof ToolException))
            .recordResult(result -> result instanceof BackendReply reply && isGatewayFailure(reply))
            .writableStackTraceEnabled(false)
            .build();

    private record Compartment(Bulkhead share, CircuitBreaker breaker) {}

    private final Bulkhead whole = Bulkhead.of("backend", share(MAX_CALLS));
    private final LoadingCache<String, Compartment> tenants = Caffeine.newBuilder()
            .maximumSize(10_000)
            .build(tenant ->
                    new Compartment(Bulkhead.of("tenant", TENANT_SHARE), CircuitBreaker.of("tenant", BREAKER)));

    <T> Permit<T> permitFor(@Nullable Caller caller) {
        Compartment compartment = requireNonNull(tenants.get(tenantOf(caller)));
        return new Permit<>(compartment.share(), whole, compartment.breaker());
    }

    int inFlight() {
        return MAX_CALLS - whole.getMetrics().getAvailableConcurrentCalls();
    }

    /** With a code of its own, a 503 is the backend at work, saying that one feature is out. */
    private static boolean isGatewayFailure(BackendReply reply) {
        return reply.status() >= 502 && BackendErrors.codeOf(reply.jsonIfAny()).isEmpty();
    }

    private static String tenantOf(@Nullable Caller caller) {
        return caller == null ? "" : requireNonNullElse(caller.organizationId(), "user " + caller.userId());
    }

    private static BulkheadConfig share(int calls) {
        return BulkheadConfig.custom()
                .maxConcurrentCalls(calls)
                .fairCallHandlingStrategyEnabled(false)
                .writableStackTraceEnabled(false)
                .build();
    }
}
