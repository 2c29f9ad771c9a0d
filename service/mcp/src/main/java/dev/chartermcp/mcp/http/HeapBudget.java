package dev.chartermcp.mcp.http;

import dev.chartermcp.mcp.Refusal;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** The share of the heap that large messages may hold between them. Small ones never wait for it. */
final class HeapBudget {
    /** A message exists as bytes, as text, and again on its way to the backend. */
    private static final int COST_OF_BYTE = 5;

    private static final int COST_OF_VALUE = 100;
    private static final int FREE_OF_CHARGE = 128 * 1024;

    private final long capacity;
    private final AtomicLong taken = new AtomicLong();

    HeapBudget(long capacity) {
        this.capacity = capacity;
    }

    Claim claim() {
        return new Claim();
    }

    /** One message's part. It throws a {@link Refusal} when it cannot grow. */
    final class Claim {
        private long cost;
        private long held;
        private boolean released;

        void addBytes(int count) {
            add((long) COST_OF_BYTE * count);
        }

        void addValuesOf(JsonNode message) {
            add(COST_OF_VALUE * valuesIn(message));
        }

        synchronized void release() {
            released = true;
            if (held > 0) {
                taken.addAndGet(-held);
                held = 0;
            }
        }

        private synchronized void add(long more) {
            cost += more;
            // However small the heap, a message within the limits is served when it is alone.
            long wanted = Math.min(cost - FREE_OF_CHARGE, capacity) - held;
            if (wanted <= 0 || released) {
                return;
            }
            held += wanted;
            if (taken.addAndGet(wanted) > capacity) {
                release();
                throw new Refusal(
                        503,
                        503,
                        "The server is busy with other large messages. Nothing was done; send this one again shortly.",
                        Map.of("Retry-After", "2"));
            }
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
