package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.chartermcp.common.budget.FairShare;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.core.request.Tenants;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.reactor.bulkhead.operator.BulkheadOperator;
import io.github.resilience4j.reactor.circuitbreaker.operator.CircuitBreakerOperator;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Keeps one backend's tenants out of each other's way. Each has its own breaker and a fair share of the places, so the
 * one whose calls hang is the only one refused. The server's own requests, such as key checks, have places apart.
 */
final class TenantIsolation {
    static final int MAX_CALLS = 1_024;
    static final int MAX_CALLS_PER_TENANT = 256;

    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(20)
            .minimumNumberOfCalls(20)
            .failureRateThreshold(80)
            .waitDurationInOpenState(Duration.ofSeconds(2))
            .permittedNumberOfCallsInHalfOpenState(3)
            // An open breaker would hide why a handshake fails.
            .recordException(failure -> !(failure instanceof ToolException
                    || failure instanceof NoRoomException
                    || Handshakes.failedIn(failure)))
            .writableStackTraceEnabled(false)
            .build();

    private final FairShare places = new FairShare(MAX_CALLS, MAX_CALLS / 4, MAX_CALLS_PER_TENANT);
    private final Bulkhead ownPlaces = Bulkhead.of(
            "server",
            BulkheadConfig.custom()
                    .maxConcurrentCalls(MAX_CALLS)
                    .writableStackTraceEnabled(false)
                    .build());
    private final LoadingCache<String, CircuitBreaker> breakers;

    TenantIsolation(BackendErrors errors) {
        CircuitBreakerConfig config = CircuitBreakerConfig.from(BREAKER)
                .recordResult(result -> result instanceof BackendReply reply && errors.isFromGateway(reply))
                .build();
        breakers = Caffeine.newBuilder().maximumSize(10_000).build(tenant -> CircuitBreaker.of("tenant", config));
    }

    /** {@code caller} is absent for the server's own request. */
    Mono<BackendReply> call(@Nullable Caller caller, Mono<BackendReply> request) {
        String tenant = caller == null ? "" : Tenants.of(caller);
        Mono<BackendReply> guarded = request.transform(CircuitBreakerOperator.of(requireNonNull(breakers.get(tenant))));
        return caller == null
                ? guarded.transform(BulkheadOperator.of(ownPlaces))
                : Mono.using(() -> takePlace(tenant), taken -> guarded, this::leavePlace);
    }

    /** The breaker has no say here: it hears of a stream only at its end, and would refuse all else until then. */
    <T> Flux<T> stream(@Nullable Caller caller, Flux<T> request) {
        return caller == null
                ? request.transform(BulkheadOperator.of(ownPlaces))
                : Flux.using(() -> takePlace(Tenants.of(caller)), taken -> request, this::leavePlace);
    }

    long inFlight() {
        return places.total() + MAX_CALLS - ownPlaces.getMetrics().getAvailableConcurrentCalls();
    }

    private synchronized String takePlace(String tenant) {
        if (places.heldBy(tenant) == 0) {
            places.take(tenant, 1);
        } else if (!places.tryTake(tenant, 1)) {
            throw Outages.busy();
        }
        return tenant;
    }

    private void leavePlace(String tenant) {
        places.giveBack(tenant, 1);
    }
}
