package dev.chartermcp.common.budget;

import java.util.HashMap;
import java.util.Map;

/**
 * A resource that holders share, such that the busy ones always leave some for the next. A holder may take two thirds of
 * what the others have left above a reserve, and of the reserve only a sliver. Safe for any thread.
 */
public final class FairShare {
    private static final int SLIVERS = 64;

    private final long capacity;
    private final long reserve;
    private final long mostPerHolder;
    private final Map<String, Long> holdings = new HashMap<>();
    private long total;

    public FairShare(long capacity, long reserve, long mostPerHolder) {
        this.capacity = capacity;
        this.reserve = reserve;
        this.mostPerHolder = mostPerHolder;
    }

    /** Takes {@code amount} if it is within the holder's share. */
    public synchronized boolean tryTake(String holder, long amount) {
        long held = heldBy(holder);
        if (held + amount > shareOf(capacity - total + held)) {
            return false;
        }
        take(holder, amount);
        return true;
    }

    /** Takes {@code amount} even beyond the share, for what is in use already. */
    public synchronized void take(String holder, long amount) {
        total += amount;
        holdings.merge(holder, amount, (held, more) -> held + more == 0 ? null : held + more);
    }

    public void giveBack(String holder, long amount) {
        take(holder, -amount);
    }

    public synchronized long heldBy(String holder) {
        return holdings.getOrDefault(holder, 0L);
    }

    public synchronized long total() {
        return total;
    }

    /** What a holder may take when it is alone. */
    public long largestShare() {
        return shareOf(capacity);
    }

    private long shareOf(long leftByOthers) {
        long sliver = Math.floorDiv(leftByOthers + SLIVERS - 1, SLIVERS);
        return Math.min(mostPerHolder, Math.max((leftByOthers - reserve) * 2 / 3, sliver));
    }
}
