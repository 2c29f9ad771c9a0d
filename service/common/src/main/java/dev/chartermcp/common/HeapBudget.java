package dev.chartermcp.common;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import tools.jackson.databind.JsonNode;

/** A share of the heap that large JSON messages may hold between them. Small ones need none of it. */
public final class HeapBudget {
    /** A message exists as bytes, as text, and again on its way out. */
    private static final int COST_OF_BYTE = 5;

    private static final int COST_OF_VALUE = 100;
    private static final int FREE_OF_CHARGE = 128 * 1024;

    private final long capacity;
    private final AtomicLong taken = new AtomicLong();

    public HeapBudget(long capacity) {
        this.capacity = capacity;
    }

    public Claim claim() {
        return new Claim();
    }

    /** One message's part. When it cannot grow it is released at once, so that its rivals can finish. */
    public final class Claim {
        private final List<Claim> companions = new ArrayList<>();
        private long cost;
        private long held;
        private boolean released;

        private Claim() {}

        public boolean tryAddBytes(int count) {
            return tryAdd((long) COST_OF_BYTE * count);
        }

        public boolean tryAddValuesOf(JsonNode message) {
            return tryAdd(sum(message, value -> COST_OF_VALUE));
        }

        /** Holds another message until this one is released. If there is no room, this one's part is kept. */
        public synchronized boolean tryHoldAlso(JsonNode other) {
            Claim companion = new Claim();
            companions.add(companion);
            return !released
                    && companion.tryAdd(sum(
                            other,
                            value -> COST_OF_VALUE
                                    + (long) COST_OF_BYTE
                                            * value.stringValue("").length()));
        }

        public synchronized void release() {
            released = true;
            companions.forEach(Claim::release);
            if (held > 0) {
                taken.addAndGet(-held);
                held = 0;
            }
        }

        private synchronized boolean tryAdd(long more) {
            cost += more;
            // However small the heap, a message within the limits is served when it is alone.
            long wanted = Math.min(cost - FREE_OF_CHARGE, capacity) - held;
            if (wanted > 0 && !released) {
                held += wanted;
                if (taken.addAndGet(wanted) > capacity) {
                    release();
                }
            }
            return !released;
        }
    }

    private static long sum(JsonNode value, ToLongFunction<JsonNode> cost) {
        long total = cost.applyAsLong(value);
        if (value.isContainer()) {
            for (JsonNode member : value) {
                total += sum(member, cost);
            }
        }
        return total;
    }
}
