package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** On whose behalf a backend is called, and what those requests have cost and changed so far. Safe for any thread. */
public final class Sender {
    private final @Nullable Caller caller;
    private final Trace trace;
    private final Account account;
    private final boolean readOnly;
    private final Map<String, Account> latestReadings = new ConcurrentHashMap<>();
    private volatile boolean wrote;

    /** Replies are charged to {@code account}. With {@code readOnly}, no request of this sender changes anything. */
    public Sender(@Nullable Caller caller, Trace trace, Account account, boolean readOnly) {
        this.caller = caller;
        this.trace = trace;
        this.account = account;
        this.readOnly = readOnly;
    }

    /** For the server's own requests, such as checking a key. */
    public static Sender server(Trace trace) {
        return new Sender(null, trace, Account.unlimited(), true);
    }

    public Trace trace() {
        return trace;
    }

    public Account account() {
        return account;
    }

    /** Whether the backend has accepted a request that may have changed something. */
    public boolean hasWritten() {
        return wrote;
    }

    @Nullable
    Caller caller() {
        return caller;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    boolean changes(BackendRequest request) {
        return !readOnly && !request.isRead();
    }

    void heard(BackendRequest request, int status) {
        if (status / 100 == 2 && changes(request)) {
            wrote = true;
        }
    }

    /** A reply stays charged until the call ends, but one that polls or retries keeps only its latest reading of each thing. */
    void keep(BackendRequest request, Account reply) {
        Account earlier = request.method().equals("GET") ? latestReadings.put(request.target(), reply) : null;
        if (earlier != null) {
            earlier.close();
        }
    }
}
