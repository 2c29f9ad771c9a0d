package dev.chartermcp.common.net;

import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import reactor.core.Fuseable;
import reactor.core.publisher.Mono;

/**
 * Spares the operators around a step that has succeeded already, as a remembered key or a local rate limit has.
 * docs/internals/performance.md has the gain.
 */
public final class Ready {
    private Ready() {}

    /** Like {@code step.flatMap(next)}, but {@code next} may be called at once. */
    public static <T, R> Mono<R> flatMap(Mono<T> step, Function<T, Mono<R>> next) {
        // Blocking on Mono.just or Mono.empty waits for nothing.
        T value = is(step) ? step.block() : null;
        return value == null ? step.flatMap(next) : now(() -> next.apply(value));
    }

    /** Like {@code step.map(change)}, but {@code change} may be called at once. */
    public static <T, R> Mono<R> map(Mono<T> step, Function<T, R> change) {
        return flatMap(step, value -> Mono.just(change.apply(value)));
    }

    /** Whether {@code step} is {@code Mono.just} or {@code Mono.empty}. */
    public static boolean is(Mono<?> step) {
        try {
            if (step instanceof Fuseable.ScalarCallable<?> known) {
                known.call();
                return true;
            }
            return false;
        } catch (Exception failed) {
            return false;
        }
    }

    /** {@code next} once {@code step} has succeeded. It may be called at once, and may throw. */
    public static <T> Mono<T> then(Mono<Void> step, Supplier<Mono<T>> next) {
        return is(step) ? now(next) : step.then(Mono.defer(next));
    }

    /** Like {@code Mono.defer}, for a caller who is about to subscribe: what {@code step} throws becomes its failure. */
    public static <T> Mono<T> now(Supplier<Mono<T>> step) {
        try {
            return step.get();
        } catch (RuntimeException failure) {
            return Mono.error(failure);
        }
    }

    /** {@code step} with operators that matter only if it fails. */
    public static <T> Mono<T> orElse(Mono<T> step, UnaryOperator<Mono<T>> onFailure) {
        return is(step) ? step : onFailure.apply(step);
    }
}
