package dev.chartermcp.server.backend;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.observability.DefaultSignalListener;
import reactor.core.publisher.SignalType;

/**
 * Holds one call's place in the bulkheads while it lasts, and tells the breaker how it began. Resilience4j's own three
 * operators do the same at several times the cost.
 */
final class Permit<T> extends DefaultSignalListener<T> {
    private final Bulkhead share;
    private final Bulkhead whole;
    private final CircuitBreaker breaker;
    private final AtomicBoolean held = new AtomicBoolean();
    private final AtomicBoolean verdictDue = new AtomicBoolean();

    Permit(Bulkhead share, Bulkhead whole, CircuitBreaker breaker) {
        this.share = share;
        this.whole = whole;
        this.breaker = breaker;
    }

    /** What this throws fails the call before it starts. */
    @Override
    public void doFirst() {
        share.acquirePermission();
        if (!whole.tryAcquirePermission()) {
            share.releasePermission();
            throw BulkheadFullException.createBulkheadFullException(whole);
        }
        held.set(true);
        breaker.acquirePermission();
        verdictDue.set(true);
    }

    @Override
    public void handleListenerError(Throwable refusal) {
        doFinally(SignalType.ON_ERROR);
    }

    /** No duration is reported, because a slow call is no failure here. */
    @Override
    public void doOnNext(T first) {
        if (verdictDue.getAndSet(false)) {
            breaker.onResult(0, TimeUnit.NANOSECONDS, first);
        }
    }

    @Override
    public void doOnError(Throwable failure) {
        if (verdictDue.getAndSet(false)) {
            breaker.onError(0, TimeUnit.NANOSECONDS, failure);
        }
    }

    @Override
    public void doFinally(SignalType end) {
        if (verdictDue.getAndSet(false)) {
            breaker.releasePermission();
        }
        if (held.getAndSet(false)) {
            whole.releasePermission();
            share.releasePermission();
        }
    }
}
