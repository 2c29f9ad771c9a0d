package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.Tool;
import io.netty.handler.codec.http.FullHttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A copy of what one call exchanges with a backend, until it is closed. It gives out nothing unmasked. Safe for any thread. */
public final class Recording implements AutoCloseable {
    private static final int MAX_EXCHANGES = 50;

    /** Each is looked for in every text. */
    private static final int MAX_SECRETS = 1_000;

    /** For all bodies together. Keeping them must never be why the call finds no memory, so they have a bound of their own. */
    private static final int MAX_BYTES = 8 * 1024 * 1024;

    private final List<RecordedExchange> exchanges = new ArrayList<>();
    private final AtomicLong room = new AtomicLong(MAX_BYTES);
    private final Set<String> usersCredentials = ConcurrentHashMap.newKeySet();
    private final Supplier<SecretMask> credentials;
    private final SentSecrets named;
    private final Runnable stop;
    private int unrecorded;

    Recording(Supplier<SecretMask> credentials, SentSecrets named, Runnable stop) {
        this.credentials = credentials;
        this.named = named;
        this.stop = stop;
    }

    /**
     * The exchanges so far, in order. A secret of any of them, or among the {@code arguments}, is masked in all. It may take long,
     * and charges {@code account} for what it reads.
     */
    public List<ShownExchange> show(Tool tool, JsonNode arguments, Account account) {
        List<RecordedExchange> recorded;
        synchronized (this) {
            recorded = List.copyOf(exchanges);
        }
        var secrets = new SecretValues(named);
        secrets.take(arguments.deepCopy(), List.of(tool.inputSchema()));
        List<Function<SecretMask, ShownExchange>> drafts = recorded.stream()
                .map(exchange -> exchange.read(secrets, account))
                .toList();
        if (secrets.found().size() > MAX_SECRETS) {
            return recorded.stream().map(RecordedExchange::outline).toList();
        }
        SecretMask mask = credentials.get().and(usersCredentials).and(secrets.found());
        return drafts.stream().map(draft -> draft.apply(mask)).toList();
    }

    /** How many exchanges came after the last that was kept. */
    public synchronized int unrecorded() {
        return unrecorded;
    }

    @Override
    public void close() {
        stop.run();
    }

    void hide(List<String> credential) {
        usersCredentials.addAll(credential);
    }

    /** The receiver to use in place of {@code receiver}. */
    synchronized ReplyReceiver around(BackendRequest request, FullHttpRequest outgoing, ReplyReceiver receiver) {
        if (exchanges.size() == MAX_EXCHANGES) {
            unrecorded++;
            return receiver;
        }
        var exchange = new RecordedExchange(request, outgoing, receiver, room);
        exchanges.add(exchange);
        return exchange;
    }
}
