package dev.chartermcp.core.limits;

import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.RequestSource;
import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.settings.Settings;
import java.time.Duration;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Counts failed authentications and registrations by their {@link RequestSource}. A proxy that nobody vouches for could name a
 * new address each time, so it has a larger limit of its own. Half of that is kept for each address's first few
 * attempts, which busy addresses therefore cannot use up.
 */
@Component
public final class Attempts {
    private static final String BY_ADDRESS = "attempts from one address";
    private static final String BY_PROXY = "attempts through one proxy that is not in TRUSTED_PROXIES";

    private final Buckets buckets;
    private final LimitSettings.Limit perAddress;
    private final LimitSettings.Limit firstFew;
    private final LimitSettings.Limit halfOfProxy;

    Attempts(Buckets buckets, Settings settings) {
        this.buckets = buckets;
        perAddress = settings.catalogues().get(0).limits().caller();
        firstFew = new LimitSettings.Limit(Math.max(1, perAddress.requests() / 20), perAddress.window());
        halfOfProxy = new LimitSettings.Limit(
                (int) Math.min(10L * perAddress.requests(), LimitSettings.MAX_REQUESTS), perAddress.window());
    }

    /** Counts one attempt, or fails with a {@link RequestRefusedException} if none is left. */
    public Mono<Void> count(RequestSource source) {
        Mono<Void> own = buckets.require(bucketOf(source), perAddress, BY_ADDRESS);
        if (source.proxy() == null) {
            return own;
        }
        // Checked first, so that invented addresses past the proxy's limit leave no buckets behind.
        return checkAnyLeft(source)
                .then(own)
                .then(buckets.take(firstFewOf(source), firstFew))
                .flatMap(wait -> buckets.require(halfFor(source, wait), halfOfProxy, BY_PROXY));
    }

    /** Fails with a {@link RequestRefusedException} if {@link #count} would. */
    public Mono<Void> checkAnyLeft(RequestSource source) {
        Mono<Void> own = buckets.requireLeft(bucketOf(source), perAddress, BY_ADDRESS);
        return source.proxy() == null
                ? own
                : own.then(buckets.peek(firstFewOf(source), firstFew, 1))
                        .flatMap(wait -> buckets.requireLeft(halfFor(source, wait), halfOfProxy, BY_PROXY));
    }

    /** Whether the source would still be within its own limit after that many more. */
    Mono<Boolean> hasLeft(RequestSource source, int attempts) {
        return attempts > perAddress.requests()
                ? Mono.just(false)
                : buckets.peek(bucketOf(source), perAddress, attempts).map(Duration::isZero);
    }

    private static String bucketOf(RequestSource source) {
        return "address\n" + source.name();
    }

    private static String firstFewOf(RequestSource source) {
        return "first few\n" + source.name();
    }

    private static String halfFor(RequestSource source, Duration untilFirstFewRefill) {
        return (untilFirstFewRefill.isZero() ? "proxy, first few\n" : "proxy\n") + source.proxy();
    }
}
