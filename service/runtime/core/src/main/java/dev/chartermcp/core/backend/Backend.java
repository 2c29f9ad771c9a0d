package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.MediaTypes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.resources.LoopResources;
import reactor.util.retry.Retry;
import tools.jackson.databind.JsonNode;

/** One backend over HTTP. No other code speaks to it. */
public final class Backend implements AutoCloseable {
    /** Nothing was sent on a refused connection, so even a write can wait for the next owner. */
    private static final Retry UNTIL_TAKEN_OVER = Retry.fixedDelay(100, Duration.ofMillis(100))
            .filter(ConnectException.class::isInstance)
            .onRetryExhaustedThrow((retry, last) -> last.failure());

    private final BackendLink link;
    private final BackendAddress address;
    private final String settingPrefix;
    private final Metrics metrics;
    private final Duration timeout;
    private final RequestHeaders headers;
    private final ObjLongConsumer<String> meter;
    private final SentSecrets sentSecrets;

    private final CredentialFields credentials;
    private final @Nullable SharedToken fetchedToken;
    private final @Nullable UserRequests asUser;
    private final @Nullable UserHeader userHeader;
    private final @Nullable UserTokenEndpoint userTokens;
    private final KnownSecrets knownSecrets;
    private final Destinations destinations;
    private final BackendErrors errors;
    private final TenantIsolation isolation;
    private final BackendClients clients;
    private final Map<String, Recording> recordings = new ConcurrentHashMap<>();

    public Backend(CatalogueSettings settings, BackendAddress address, LoopResources loops, Metrics metrics) {
        this(
                settings,
                new BackendLink(settings, address, loops),
                new TenantIsolation(
                        new BackendErrors(settings.contract().backend().errors(), /* sharesCredential= */ true)),
                metrics);
        metrics.gauge("charter.backend.in.flight", settings.name(), isolation::inFlight);
    }

    private Backend(CatalogueSettings settings, BackendLink link, TenantIsolation isolation, Metrics metrics) {
        this.link = link;
        this.isolation = isolation;
        this.metrics = metrics;
        address = link.address();
        settingPrefix = Catalogue.settingPrefix(settings.name());
        timeout = settings.backendTimeout();
        BackendContract contract = settings.contract().backend();
        asUser = settings.actAs().usesUsersCredential() ? new UserRequests(settings) : null;
        userHeader =
                settings.actAs() instanceof ActAs.Header named ? new UserHeader(named.mode(), settingPrefix) : null;
        errors = new BackendErrors(contract.errors(), /* sharesCredential= */ asUser == null);
        headers = new RequestHeaders(contract.identityHeaders());
        meter = (outcome, nanos) -> metrics.backend(settings.name(), outcome, nanos);
        sentSecrets = new SentSecrets(settings.contract());

        credentials = new CredentialFields(settings);
        fetchedToken = link.tokenOf(settings);
        userTokens = settings.actAs() instanceof ActAs.Connect connect
                ? new UserTokenEndpoint(link.endpointOf(connect.client(), settings))
                : null;
        knownSecrets = new KnownSecrets(settings.remote(), changingSecrets(settings, address, fetchedToken));
        destinations = new Destinations(settings, link);
        clients = new BackendClients(this, settings.contract());
    }

    /** For another version of the catalogue. The two share connections, tokens and limits, so closing either closes both. */
    public Backend reloaded(CatalogueSettings settings) {
        return new Backend(settings, link, isolation, metrics);
    }

    /** Only for a catalogue that acts by {@code connect}. */
    public UserTokenEndpoint userTokens() {
        return requireNonNull(userTokens);
    }

    public CallSecrets secretsOf(Sender sender) {
        return new CallSecrets(knownSecrets, sentSecrets, sender);
    }

    /** Copies the exchanges that are made under {@code trace} from now on, until the recording is closed. */
    public Recording record(Trace trace) {
        var recording = new Recording(knownSecrets::all, sentSecrets, () -> recordings.remove(trace.requestId()));
        recordings.put(trace.requestId(), recording);
        return recording;
    }

    /** A generated client whose every request is made for {@code sender}. */
    public <T> T client(Class<T> type, Sender sender) {
        return clients.of(type, sender);
    }

    /** The reply if it is a success, by its status and by its own word; otherwise a {@link ToolException}. */
    public Mono<BackendReply> call(BackendRequest request, Sender sender) {
        return exchange(request, sender).map(reply -> {
            if (!reply.succeeded() || saysItFailed(reply, request, sender)) {
                throw errorOf(reply, request, sender);
            }
            return reply;
        });
    }

    /** The reply, whatever its status. If there is none, a {@link ToolException}. A large one arrives off the event loop. */
    public Mono<BackendReply> exchange(BackendRequest request, Sender sender) {
        Account account = sender.account();
        return sendWithCredential(request, sender)
                .onErrorMap(failure -> Outages.explain(failure, request, sender, settingPrefix))
                .flatMap(reply -> {
                    BackendRequest next = Redirects.isOne(reply)
                            ? Redirects.next(
                                    request,
                                    reply,
                                    sender,
                                    destinations.of(request.operation()).url())
                            : null;
                    if (next != null) {
                        reply.account().close();
                        return exchange(next, sender);
                    }
                    // Kept only once it is about to be read: while it waits for a worker, the last reading is still
                    // held.
                    if (reply.isLarge() || account.isLarge()) {
                        return Mono.just(reply)
                                .publishOn(account.worker())
                                .doOnNext(due -> sender.keep(request, due.account()));
                    }
                    sender.keep(request, reply.account());
                    return Mono.just(reply);
                });
    }

    /** An event stream's bytes, all charged to {@code account}. It may stay silent for long, so the subscriber sets any deadline. */
    Flux<byte[]> stream(BackendRequest request, Sender sender, Account account) {
        Flux<byte[]> bytes = openWithCredential(request, sender, account);
        return isolation.stream(sender.caller(), address.moves() ? bytes.retryWhen(UNTIL_TAKEN_OVER) : bytes)
                .onErrorMap(failure -> Outages.explain(failure, request, sender, settingPrefix));
    }

    /** For the reply to a read that held no secret but the server's credential. */
    public BackendException errorOf(BackendReply reply) {
        return errors.of(
                reply, false, sentSecrets.toBlank(knownSecrets.all(), null, reply), () -> credentials.adviceOn(null));
    }

    /** Whether a reply to a read is a failure, by its status or by its own word. */
    public boolean isFailure(BackendReply reply) {
        return !reply.succeeded() || errors.isReportedIn(reply, false);
    }

    /** The backend's own code for what went wrong, if the reply has one. */
    public Optional<String> codeOf(JsonNode reply) {
        return errors.codeOf(reply);
    }

    @Override
    public void close() {
        link.close();
    }

    /** A file may hold anything, but a write that answers with JSON in place of one speaks of itself. */
    private boolean saysItFailed(BackendReply reply, BackendRequest request, Sender sender) {
        boolean write = sender.changes(request);
        return (!request.operation().answersWithFile() || (write && MediaTypes.isJson(reply.mediaType())))
                && errors.isReportedIn(reply, write);
    }

    private BackendException errorOf(BackendReply reply, BackendRequest request, Sender sender) {
        SecretMask secrets = secretsOf(sender).of(request, reply);
        return Redirects.isOne(reply)
                ? Redirects.report(request, reply, sender, secrets)
                : errors.of(reply, sender.changes(request), secrets, () -> credentials.adviceOn(request.operation()));
    }

    private RuntimeException notAStream(BackendReply reply, BackendRequest request, Sender sender) {
        try {
            return reply.succeeded() && !errors.isReportedIn(reply, true)
                    ? BackendException.badReply("was not an event stream")
                    : errorOf(reply, request, sender);
        } catch (ToolException tooLarge) {
            return tooLarge;
        }
    }

    private static Supplier<List<String>> changingSecrets(
            CatalogueSettings settings, BackendAddress address, @Nullable SharedToken fetched) {
        if (fetched != null) {
            return fetched::lately;
        }
        return settings.remote() == null ? () -> List.of(requireNonNull(address.credential())) : List::of;
    }

    private Mono<BackendReply> sendWithCredential(BackendRequest request, Sender sender) {
        if (asUser != null && !sender.isServer()) {
            return asUser.send(
                    sender,
                    token -> isolation.call(sender.caller(), send(request, sender, token)),
                    reply -> errorOf(reply, request, sender));
        }
        return isolation.call(
                sender.caller(),
                fetchedToken != null && credentials.takesToken(request.operation())
                        ? fetchedToken.send(token -> send(request, sender, token))
                        : send(request, sender, null));
    }

    private Flux<byte[]> openWithCredential(BackendRequest request, Sender sender, Account account) {
        if (asUser != null && !sender.isServer()) {
            return asUser.stream(sender, token -> open(request, sender, account, token));
        }
        return fetchedToken != null && credentials.takesToken(request.operation())
                ? fetchedToken.get().flatMapMany(token -> open(request, sender, account, token))
                : open(request, sender, account, null);
    }

    /** {@code fetched} is the token to send in place of the operator's, of which there is none if users have their own. */
    private Mono<BackendReply> send(BackendRequest request, Sender sender, @Nullable String fetched) {
        Mono<BackendReply> once = Mono.create(outcome -> attempt(request, sender, fetched, outcome));
        Mono<BackendReply> reached = address.moves() ? once.retryWhen(UNTIL_TAKEN_OVER) : once;
        return request.isRead() ? reached.onErrorResume(Outages::isDroppedConnection, dropped -> reached) : reached;
    }

    private Flux<byte[]> open(BackendRequest request, Sender sender, Account account, @Nullable String fetched) {
        return Flux.create(sink -> {
            var body = new StreamBody(
                    sink,
                    account,
                    new ReplyBody(
                            account,
                            status -> sender.heard(request, status),
                            reply -> {
                                if (reply.status() == 401 && fetchedToken != null && fetched != null) {
                                    fetchedToken.drop(fetched);
                                }
                                sink.error(notAStream(reply, request, sender));
                            },
                            sink::error));
            body.read(prepare(request, sender, fetched, body));
        });
    }

    private void attempt(
            BackendRequest request, Sender sender, @Nullable String fetched, MonoSink<BackendReply> outcome) {
        long began = System.nanoTime();
        Account account = sender.account().part();
        var body = new ReplyBody(
                account,
                status -> sender.heard(request, status),
                reply -> {
                    meter.accept(reply.status() / 100 + "xx", System.nanoTime() - began);
                    outcome.success(reply);
                },
                failure -> {
                    meter.accept("failed", System.nanoTime() - began);
                    account.close();
                    outcome.error(failure);
                });
        outcome.onCancel(prepare(request, sender, fetched, body).start(timeout));
    }

    private Exchange prepare(BackendRequest unfilled, Sender sender, @Nullable String fetched, ReplyReceiver receiver) {
        Connections connections = destinations.of(unfilled.operation());
        URI url = connections.url();
        String token = fetched == null ? address.credential() : fetched;
        BackendRequest request = credentials.fill(unfilled, token);
        ByteBuf body =
                request.body() == null ? Unpooled.EMPTY_BUFFER : request.body().content();
        var outgoing = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1, HttpMethod.valueOf(request.method()), request.targetAt(url), body);
        headers.write(outgoing.headers(), request, sender);
        credentials.write(outgoing.headers(), request.operation(), token);
        Caller caller = sender.caller();
        if (userHeader != null && caller != null) {
            userHeader.write(outgoing.headers(), unfilled, caller);
        }
        Recording recording =
                recordings.isEmpty() ? null : recordings.get(sender.trace().requestId());
        if (recording != null) {
            recording.hide(knownSecrets.partsOf(sender.sentCredentials()));
        }
        return connections.prepare(
                url, outgoing, recording == null ? receiver : recording.around(request, outgoing, receiver));
    }
}
