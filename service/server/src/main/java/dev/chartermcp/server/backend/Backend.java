package dev.chartermcp.server.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.observe.Metrics;
import dev.chartermcp.server.settings.CatalogueSettings;
import dev.chartermcp.server.settings.RemoteBackend;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.util.retry.Retry;

/** One backend over HTTP. Every request gets the server's credential and the caller's identity here, and nowhere else. */
public final class Backend implements AutoCloseable {
    static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;

    /** Under the 5 s after which Node closes an idle connection, so that a write never meets a closed one. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(4);

    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;
    private static final Retry ONCE_IF_DROPPED =
            Retry.max(1).filter(Outages::isDroppedConnection).onRetryExhaustedThrow((retry, last) -> last.failure());

    /** Nothing was sent on a refused connection, so even a write can wait for the next owner. */
    private static final Retry UNTIL_TAKEN_OVER = Retry.fixedDelay(100, Duration.ofMillis(100))
            .filter(ConnectException.class::isInstance)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    private final String catalogue;
    private final BackendAddress address;
    private final @Nullable String authHeader;
    private final Metrics metrics;
    private final SentSecrets sentSecrets;
    private final ConnectionProvider connections;
    private final HttpClient streaming;
    private final HttpClient http;
    private final Isolation isolation = new Isolation();
    private final BackendClients clients;

    public Backend(CatalogueSettings settings, BackendAddress address, LoopResources loops, Metrics metrics) {
        RemoteBackend remote = settings.remote();
        this.catalogue = settings.name();
        this.address = address;
        this.authHeader = remote == null ? null : remote.authHeader();
        this.metrics = metrics;
        sentSecrets = new SentSecrets(settings.contract());
        clients = new BackendClients(new ClientAdapter(
                this, new RequiredFields(settings.contract().backend().operations())));
        connections = ConnectionProvider.builder(catalogue)
                .maxConnections(Isolation.MAX_CALLS)
                .maxIdleTime(MAX_IDLE)
                .evictInBackground(MAX_IDLE)
                .lifo()
                .build();
        streaming = HttpClient.create(connections)
                .runOn(loops)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
        http = streaming.responseTimeout(settings.backendTimeout());
        metrics.gauge("charter.backend.in.flight", catalogue, isolation::inFlight);
    }

    /** A generated client whose every request is made for {@code sender}. */
    public <T> T client(Class<T> type, Sender sender) {
        return clients.of(type, sender);
    }

    /** A key for one purpose, made from the credential, which is the one secret that all replicas are sure to share. */
    public byte[] derivedKey(String purpose) {
        return Hmac.sha256(address.credential().getBytes(UTF_8), purpose.getBytes(UTF_8));
    }

    /** The reply if it is a success; otherwise a {@link ToolException}. */
    public Mono<BackendReply> call(BackendRequest request, Sender sender) {
        return exchange(request, sender).map(reply -> {
            if (!reply.succeeded()) {
                throw BackendErrors.of(
                        reply,
                        Stream.concat(Stream.of(address.credential()), sentSecrets.in(request))
                                .toList());
            }
            return reply;
        });
    }

    /** The reply, whatever its status. If there is none, a {@link ToolException}. */
    public Mono<BackendReply> exchange(BackendRequest request, Sender sender) {
        Mono<BackendReply> once = Mono.defer(() -> {
            long began = System.nanoTime();
            return send(http, request, sender)
                    .response(Backend::whole)
                    .single()
                    .doOnNext(
                            reply -> metrics.backend(catalogue, reply.status() / 100 + "xx", System.nanoTime() - began))
                    .doOnError(failure -> metrics.backend(catalogue, "failed", System.nanoTime() - began));
        });
        Mono<BackendReply> reached = address.moves() ? once.retryWhen(UNTIL_TAKEN_OVER) : once;
        return isolation
                .guard(request.isRead() ? reached.retryWhen(ONCE_IF_DROPPED) : reached, sender.caller())
                .onErrorMap(failure -> Outages.explain(failure, request, sender.trace()));
    }

    /** An event stream's bytes. It may stay silent for long, so the subscriber sets any deadline. */
    Flux<byte[]> stream(BackendRequest request, Sender sender) {
        Flux<byte[]> bytes = Flux.defer(() -> send(streaming, request, sender).response((response, body) -> {
            boolean events = response.responseHeaders().get("Content-Type", "").startsWith("text/event-stream");
            if (events && response.status().code() == 200) {
                return body.asByteArray();
            }
            return whole(response, body)
                    .flatMap(reply -> Mono.<byte[]>error(
                            reply.succeeded() ? BackendErrors.badReply("was not an event stream") : errorOf(reply)));
        }));
        return isolation
                .guard(address.moves() ? bytes.retryWhen(UNTIL_TAKEN_OVER) : bytes, sender.caller())
                .onErrorMap(failure -> Outages.explain(failure, request, sender.trace()));
    }

    public BackendException errorOf(BackendReply reply) {
        return BackendErrors.of(reply, List.of(address.credential()));
    }

    @Override
    public void close() {
        connections.dispose();
    }

    private HttpClient.ResponseReceiver<?> send(HttpClient client, BackendRequest request, Sender sender) {
        return client.request(HttpMethod.valueOf(request.method()))
                .uri(address.url() + request.target())
                .send((outgoing, outbound) -> {
                    HttpHeaders headers = outgoing.requestHeaders().set("Accept", "application/json");
                    request.headers().forEach(headers::set);
                    identify(headers, sender);
                    if (request.body() == null) {
                        return outbound;
                    }
                    headers.set("Content-Type", "application/json");
                    return outbound.send(
                            Mono.just(Unpooled.wrappedBuffer(Json.MAPPER.writeValueAsBytes(request.body()))));
                });
    }

    private void identify(HttpHeaders headers, Sender sender) {
        if (authHeader == null) {
            headers.set("Authorization", "Bearer " + address.credential());
        } else {
            headers.set(authHeader, address.credential());
        }
        Caller caller = sender.caller();
        if (caller != null) {
            setIfPresent(headers, "X-MCP-Organization-Id", caller.organizationId());
            setIfPresent(headers, "X-MCP-User-Id", caller.userId());
            headers.set("X-MCP-Scope-Type", caller.scopeType().wireName());
        }
        headers.set("X-Request-Id", sender.trace().requestId());
        setIfPresent(headers, "traceparent", sender.trace().traceparent());
        setIfPresent(headers, "tracestate", sender.trace().tracestate());
    }

    private static void setIfPresent(HttpHeaders headers, String name, @Nullable String value) {
        if (value != null) {
            headers.set(name, value);
        }
    }

    private static Mono<BackendReply> whole(HttpClientResponse response, ByteBufFlux body) {
        return body.collect(() -> new ByteArrayOutputStream(0), (all, chunk) -> {
                    if (all.size() + chunk.readableBytes() > MAX_REPLY_BYTES) {
                        throw new ToolException(
                                "BACKEND_REPLY_TOO_LARGE",
                                "The backend's reply is over the limit of 16 MB.",
                                "Ask for less, if the tool has a filter or a limit.");
                    }
                    all.writeBytes(ByteBufUtil.getBytes(chunk));
                })
                .map(all -> new BackendReply(response.status().code(), response.responseHeaders(), all.toByteArray()));
    }
}
