package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** On whose behalf a backend is called, and what those requests have cost and changed so far. Safe for any thread. */
public final class Sender {
    private final @Nullable Caller caller;
    private final @Nullable UserCredential credential;
    private final Trace trace;
    private final Account account;
    private final boolean readOnly;
    private final Map<String, Account> latestReadings = new ConcurrentHashMap<>();
    private volatile boolean wrote;
    private volatile List<String> sentCredentials = List.of();

    /** Replies are charged to {@code account}. With {@code readOnly}, no request of this sender changes anything. */
    public Sender(@Nullable Caller caller, Trace trace, Account account, boolean readOnly) {
        this(
                caller,
                caller != null && caller.credential() instanceof UserCredential own ? own : null,
                trace,
                account,
                readOnly);
    }

    private Sender(
            @Nullable Caller caller,
            @Nullable UserCredential credential,
            Trace trace,
            Account account,
            boolean readOnly) {
        this.caller = caller;
        this.credential = credential;
        this.trace = trace;
        this.account = account;
        this.readOnly = readOnly;
    }

    /** For the server's own requests, such as checking a key. */
    public static Sender server(Trace trace) {
        return new Sender(null, trace, Account.unlimited(), true);
    }

    /** For the server's own request with a key whose owner is not yet known. */
    public static Sender checking(String key, Trace trace) {
        return new Sender(null, () -> Mono.just(key), trace, Account.unlimited(), true);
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

    @Nullable
    UserCredential credential() {
        return credential;
    }

    /** Whether it speaks for no user and has no user's key. */
    boolean isServer() {
        return caller == null && credential == null;
    }

    /** Gives {@code value} back, and sees to it that it is masked from now on. */
    synchronized String noteSent(String value) {
        if (!sentCredentials.contains(value)) {
            sentCredentials =
                    Stream.concat(sentCredentials.stream(), Stream.of(value)).toList();
        }
        return value;
    }

    List<String> sentCredentials() {
        return sentCredentials;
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
