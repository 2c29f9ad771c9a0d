package dev.chartermcp.common.budget;

/** The memory that all messages in flight may hold between them, shared fairly by tenant. */
public final class MemoryBudget {
    static final MemoryBudget UNLIMITED = new MemoryBudget(Long.MAX_VALUE / 4);

    private final FairShare memory;
    private final TenantWorkers workers = new TenantWorkers();

    public MemoryBudget(long bytes) {
        memory = new FairShare(bytes, bytes / 8, Long.MAX_VALUE);
    }

    /**
     * The account of one message, which its opener must close.
     *
     * @throws NoRoomException if the tenant holds its share already
     */
    public Account open(String tenant) {
        workers.seen(tenant);
        return Account.open(memory, workers, tenant);
    }

    public long bytesHeld() {
        return memory.total();
    }
}
