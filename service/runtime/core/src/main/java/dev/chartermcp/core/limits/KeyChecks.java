package dev.chartermcp.core.limits;

import dev.chartermcp.common.budget.FairShare;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.RequestSource;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** Shares the key checks in flight fairly among their senders. One that has not ended counts as if it had failed. */
@Component
public final class KeyChecks {
    private static final int MAX_CHECKS = 512;

    /** Half of what one peer may have. The other half is for those of its addresses that have none in flight. */
    private static final int MAX_FOR_BUSY_ADDRESSES = 128;

    /** A burst of good keys from one office passes, since checks are usually quick. */
    private static final Retry FOR_A_SECOND = Retry.fixedDelay(10, Duration.ofMillis(100))
            .filter(Crowded.class::isInstance)
            .onRetryExhaustedThrow((retry, last) -> RequestRefusedException.rateLimited(
                    "Too many keys from this address are being checked at once.", Duration.ofSeconds(2)));

    private static final class Crowded extends RuntimeException {
        Crowded() {
            super(null, null, false, false);
        }
    }

    private final Attempts attempts;
    private final FairShare byPeer = new FairShare(MAX_CHECKS, MAX_CHECKS / 4, MAX_CHECKS);
    private final Map<RequestSource, Integer> bySource = new HashMap<>();

    KeyChecks(Attempts attempts) {
        this.attempts = attempts;
    }

    /** Runs the check of a key that has worked before, which is no guess. It may fail with a 429 {@link RequestRefusedException}. */
    public <T> Mono<T> ofKnownKey(RequestSource source, Mono<T> check) {
        return holding(source, inFlight -> check).retryWhen(FOR_A_SECOND);
    }

    /** Like {@link #ofKnownKey}, if the source could afford the failure of all its checks in flight. */
    public <T> Mono<T> ofNewKey(RequestSource source, Mono<T> check) {
        return attempts.checkAnyLeft(source)
                .then(holding(
                        source,
                        inFlight -> attempts.hasLeft(source, inFlight)
                                .flatMap(affordable -> affordable ? check : Mono.error(new Crowded()))))
                .retryWhen(FOR_A_SECOND);
    }

    private <T> Mono<T> holding(RequestSource source, Function<Integer, Mono<T>> check) {
        return Mono.using(() -> enter(source), check, inFlight -> leave(source));
    }

    private synchronized int enter(RequestSource source) {
        boolean mustYield = bySource.containsKey(source) && byPeer.heldBy(source.peer()) >= MAX_FOR_BUSY_ADDRESSES;
        if (mustYield || !byPeer.tryTake(source.peer(), 1)) {
            throw new Crowded();
        }
        return bySource.merge(source, 1, Integer::sum);
    }

    private synchronized void leave(RequestSource source) {
        byPeer.giveBack(source.peer(), 1);
        bySource.computeIfPresent(source, (same, held) -> held == 1 ? null : held - 1);
    }
}
