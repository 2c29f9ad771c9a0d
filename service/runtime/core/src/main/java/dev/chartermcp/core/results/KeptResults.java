package dev.chartermcp.core.results;

import java.time.Duration;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Holds the pages of cut results for a short time, within a budget of bytes. A tenant may hold a third of what other
 * tenants leave free, and a caller three quarters of what its colleagues leave of that, so the next to come always
 * finds some. For a result that can be read again only half of the budget counts, so that those never crowd out one
 * that cannot. Only a caller's own results make way for its new one, oldest first: those that can be read again, and
 * then, unless the new one can too, the others.
 */
public abstract class KeptResults implements AutoCloseable {
    static final Duration LIFETIME = Duration.ofMinutes(15);
    static final int MAX_PER_CALLER = 64;

    private static final int BYTES_PER_RESULT = 1_024;
    private static final int BYTES_PER_PAGE = 64;

    /** Says whether the pages are kept. To keep them again under the same id only renews them. */
    abstract Mono<Boolean> keep(Owner owner, String id, List<byte[]> pages, boolean canBeReadAgain);

    /** Empty if it is not kept; an error if that cannot be told. */
    abstract Mono<byte[]> page(Owner owner, String id, int number);

    @Override
    public void close() {}

    static long usable(long budget, boolean canBeReadAgain) {
        return canBeReadAgain ? budget / 2 : budget;
    }

    static long bytesOf(List<byte[]> pages) {
        return BYTES_PER_RESULT
                + pages.stream().mapToLong(page -> page.length + BYTES_PER_PAGE).sum();
    }
}
