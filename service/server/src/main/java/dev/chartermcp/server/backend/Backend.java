package dev.chartermcp.server.backend;

import dev.chartermcp.common.HeapBudget;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.observe.Metrics;
import dev.chartermcp.server.settings.CatalogueSettings;
import dev.chartermcp.server.settings.RemoteBackend;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.ConnectException;
import java.time.Duration;
import java.util.function.ObjLongConsumer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.LoopResources;
import reactor.util.retry.Retry;

/** One backend over HTTP. No other code speaks to it. */
public final class Backend implements AutoCloseable {
    /** Nothing was sent on a refused connection, so even a write can wait for the next owner. */
    private static final Retry UNTIL_TAKEN_OVER = Retry.fixedDelay(100, Duration.ofMillis(100))
            .filter(ConnectException.class::isInstance)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    /** One for all backends, since they share the heap. */
    private static final HeapBudget REPLIES =
            new HeapBudget(Runtime.getRuntime().maxMemory() / 2);

    private final BackendAddress address;
    private final Duration timeout;
    private final RequestHeaders headers;
    private final ObjLongConsumer<String> meter;
    private final SentSecrets sentSecrets;
    private final CredentialFields credentialFields;
    private final Connections connections;
    private final Isolation isolation = new Isolation();
    private final BackendClients clients;

    public Backend(CatalogueSettings settings, BackendAddress address, LoopResources loops, Metrics metrics) {
        RemoteBackend remote = settings.remote();
        this.address = address;
        timeout = settings.backendTimeout();
        headers = new RequestHeaders(address, remote == null ? null : remote.authHeader());
        meter = (outcome, nanos) -> metrics.backend(settings.name(), outcome, nanos);
        sentSecrets = new SentSecrets(settings.contract());
        credentialFields = new CredentialFields(settings.contract().backend().operations());
        connections = new Connections(settings.name(), address, loops);
        clients = new BackendClients(new ClientAdapter(
                this, new RequiredFields(settings.contract().backend().operations())));
        metrics.gauge("charter.backend.in.flight", settings.name(), isolation::inFlight);
    }

    /** A generated client whose every request is made for {@code sender}. */
    public <T> T client(Class<T> type, Sender sender) {
        return clients.of(type, sender);
    }

    /** The reply if it is a success; otherwise a {@link ToolException}. */
    public Mono<BackendReply> call(BackendRequest request, Sender sender) {
        return exchange(request, sender).map(reply -> {
            if (!reply.succeeded()) {
                throw errorOf(reply, request);
            }
            return reply;
        });
    }

    /** The reply, whatever its status. If there is none, a {@link ToolException}. */
    public Mono<BackendReply> exchange(BackendRequest request, Sender sender) {
        Mono<BackendReply> once = Mono.create(
                outcome -> new Attempt(outcome, meter, REPLIES.claim()).start(send(request, sender), timeout));
        Mono<BackendReply> reached = address.moves() ? once.retryWhen(UNTIL_TAKEN_OVER) : once;
        return (request.isRead() ? reached.onErrorResume(Outages::isDroppedConnection, dropped -> reached) : reached)
                .tap(() -> isolation.permitFor(sender.caller()))
                .onErrorMap(failure -> Outages.explain(failure, request, sender.trace()));
    }

    /** An event stream's bytes. It may stay silent for long, so the subscriber sets any deadline. */
    Flux<byte[]> stream(BackendRequest request, Sender sender) {
        Flux<byte[]> bytes = Flux.defer(() -> send(request, sender).response((head, chunks) -> {
            boolean events = head.responseHeaders().get("Content-Type", "").startsWith("text/event-stream");
            if (events && head.status().code() == 200) {
                return chunks.asByteArray();
            }
            return gather(head, chunks)
                    .flatMap(reply -> Mono.<byte[]>error(
                            reply.succeeded()
                                    ? BackendErrors.badReply("was not an event stream")
                                    : errorOf(reply, request)));
        }));
        return (address.moves() ? bytes.retryWhen(UNTIL_TAKEN_OVER) : bytes)
                .tap(() -> isolation.permitFor(sender.caller()))
                .onErrorMap(failure -> Outages.explain(failure, request, sender.trace()));
    }

    /** For the reply to a request that held no secret but the server's credential. */
    public BackendException errorOf(BackendReply reply) {
        return BackendErrors.of(reply, sentSecrets.toBlank(address.credential(), null, reply));
    }

    public BackendException errorOf(BackendReply reply, BackendRequest request) {
        return BackendErrors.of(reply, sentSecrets.toBlank(address.credential(), request, reply));
    }

    @Override
    public void close() {
        connections.close();
    }

    private static Mono<BackendReply> gather(HttpClientResponse head, Flux<ByteBuf> chunks) {
        return Mono.using(
                REPLIES::claim,
                claim -> chunks.collect(() -> new ReplyBody(head, claim), ReplyBody::add)
                        .map(ReplyBody::toReply),
                HeapBudget.Claim::release);
    }

    private HttpClient.ResponseReceiver<?> send(BackendRequest unfilled, Sender sender) {
        BackendRequest request = credentialFields.fill(unfilled, address.credential());
        return connections.request(request.method(), request.target()).send((outgoing, outbound) -> {
            headers.write(outgoing.requestHeaders(), request, sender);
            return request.body() == null
                    ? outbound
                    : outbound.send(Mono.just(Unpooled.wrappedBuffer(Json.MAPPER.writeValueAsBytes(request.body()))));
        });
    }
}
