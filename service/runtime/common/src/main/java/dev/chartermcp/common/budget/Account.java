package dev.chartermcp.common.budget;

import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.Scheduler;
import tools.jackson.databind.JsonNode;

/**
 * What one message holds, from before its body is read until its answer is sent. A charge comes before the memory is
 * taken, and fails with {@link NoRoomException}. Safe for any thread.
 */
public final class Account implements AutoCloseable {
    /** From this size on, reading a text takes long enough to be kept off an event loop. */
    public static final int LARGE_BYTES = 64 * 1024;

    /** JSON exists as bytes, as text, and again on its way out. */
    private static final int COST_OF_BYTE = 5;

    /** The part of that for the way out, where a buffer has room to grow. */
    private static final int COST_OF_WRITTEN_BYTE = 2;

    /** In a tree, and again in a generated type. */
    private static final int COST_OF_TOKEN = 80;

    /** Taken at the start. An ordinary call stays within it, and so is never refused halfway. */
    private static final int DEPOSIT = 64 * 1024;

    private final FairShare memory;
    private final TenantWorkers workers;
    private final String tenant;
    private final @Nullable Account parent;
    private final Object lock;
    private long charged;

    /** What the budget has given for it, which is at least what is charged. Only a whole account has any. */
    private long taken = DEPOSIT;

    /** How much of what is charged is for text on its way out, and not yet written. */
    private long unwritten;

    private boolean closed;
    private volatile boolean large;

    private Account(FairShare memory, TenantWorkers workers, String tenant, @Nullable Account parent) {
        this.memory = memory;
        this.workers = workers;
        this.tenant = tenant;
        this.parent = parent;
        this.lock = parent == null ? new Object() : parent.lock;
    }

    static Account open(FairShare memory, TenantWorkers workers, String tenant) {
        if (!memory.tryTake(tenant, DEPOSIT)) {
            throw new NoRoomException(false);
        }
        return new Account(memory, workers, tenant, null);
    }

    /** For the server's own work, whose size no caller chooses. */
    public static Account unlimited() {
        return MemoryBudget.UNLIMITED.open("");
    }

    /** An account for something that is let go earlier. It counts towards this one, and ends with it at the latest. */
    public Account part() {
        return new Account(memory, workers, tenant, this);
    }

    /** Charges for {@code count} bytes of JSON or text that will be read. */
    public void chargeText(long count) {
        synchronized (lock) {
            add(count * COST_OF_BYTE, false);
            addUnwritten(count * COST_OF_WRITTEN_BYTE);
        }
    }

    /** Charges for a buffer that is written to, as far as the text that was read has not paid for it already. */
    public void chargeWritten(long bytes) {
        synchronized (lock) {
            long paid = Math.max(0, Math.min(bytes, whole().unwritten));
            add(bytes - paid, false);
            addUnwritten(-paid);
        }
    }

    /** Charges for a tree of {@code count} JSON tokens. */
    public void chargeTokens(long count) {
        charge(count * COST_OF_TOKEN);
    }

    /** Charges for {@code copies} more of a tree, beyond the two that its tokens were charged for. */
    public void chargeCopies(JsonNode tree, int copies) {
        charge(tokensIn(tree) * copies * COST_OF_TOKEN / 2);
    }

    public void charge(long bytes) {
        synchronized (lock) {
            add(bytes, false);
        }
    }

    /** Records memory that is taken already. It never fails; a tenant in debt is refused its next message. */
    public void chargeAnyway(long bytes) {
        synchronized (lock) {
            add(bytes, true);
        }
    }

    /** Whether large work has been done for this account or its whole, so that what follows is large too. */
    public boolean isLarge() {
        return large || (parent != null && parent.isLarge());
    }

    /** Where this tenant's large work runs: off the event loops, one piece at a time, in turn with other tenants'. */
    public Scheduler worker() {
        large = true;
        return workers.of(tenant);
    }

    @Override
    public void close() {
        synchronized (lock) {
            add(-charged, true);
            addUnwritten(-unwritten);
            if (!closed && parent == null) {
                memory.giveBack(tenant, taken);
            }
            closed = true;
        }
    }

    private static long tokensIn(JsonNode tree) {
        long tokens = tree.isContainer() ? 2 : 1;
        for (JsonNode child : tree) {
            tokens += tokensIn(child) + (tree.isObject() ? 1 : 0);
        }
        return tokens;
    }

    /** Work that has outlived its account has been cancelled, so refusing it harms nobody. */
    private void add(long bytes, boolean regardless) {
        if (closed) {
            if (regardless) {
                return;
            }
            throw new NoRoomException(false);
        }
        if (parent != null) {
            parent.add(bytes, regardless);
        } else {
            settle(charged + bytes, regardless);
        }
        charged += bytes;
    }

    /** It takes a deposit beyond each large charge, so that the short answer to a large write is not refused. */
    private void settle(long sum, boolean regardless) {
        long wanted = sum <= DEPOSIT ? DEPOSIT : sum + DEPOSIT;
        if (sum <= taken && taken <= wanted) {
            return;
        }
        if (regardless) {
            memory.take(tenant, wanted - taken);
        } else if (!memory.tryTake(tenant, wanted - taken)) {
            throw new NoRoomException(wanted > memory.largestShare());
        }
        taken = wanted;
    }

    private void addUnwritten(long bytes) {
        unwritten += bytes;
        if (parent != null && !closed) {
            parent.addUnwritten(bytes);
        }
    }

    private Account whole() {
        return parent == null ? this : parent.whole();
    }
}
