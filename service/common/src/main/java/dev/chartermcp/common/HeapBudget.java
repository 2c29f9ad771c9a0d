package dev.chartermcp.common;

import java.util.concurrent.atomic.AtomicLong;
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
        private long cost;
        private long held;
        private boolean released;

        private Claim() {}

        public boolean tryAddBytes(int count) {
            return tryAdd((long) COST_OF_BYTE * count);
        }

        public boolean tryAddValuesOf(JsonNode message) {
            return tryAdd(COST_OF_VALUE * valuesIn(message));
        }

        public synchronized void release() {
            released = true;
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

    private static long valuesIn(JsonNode value) {
        long count = 1;
        if (value.isContainer()) {
            for (JsonNode member : value) {
                count += valuesIn(member);
            }
        }
        return count;
    }
}
