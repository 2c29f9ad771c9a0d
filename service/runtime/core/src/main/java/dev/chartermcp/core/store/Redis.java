package dev.chartermcp.core.store;

import dev.chartermcp.core.settings.RedisAddress;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * One connection to the primary, checked twice a second. While Redis is down or hung every use fails at once, so that
 * requests do not each wait to find that out. While it refuses writes it is still read, and a better one is looked for.
 * Lettuce's own reconnection is off: it would resend commands, and cannot tell that a peer hangs or was demoted.
 */
public final class Redis implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Redis.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    private static final Duration TIMEOUT = Duration.ofSeconds(1);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration BETWEEN_CHECKS = Duration.ofMillis(500);
    private static final int MAX_COMMANDS_WAITING = 10_000;

    private record Link(RedisURI server, StatefulRedisConnection<String, byte[]> connection) {}

    private final RedisClient client = RedisClient.create();
    private final Mono<RedisURI> primary;
    private final Disposable watch;
    private volatile @Nullable Link link;
    private volatile boolean outageReported;

    /** Waits for a first attempt to connect, but starts whether or not it succeeds. */
    public Redis(String url) {
        RedisURI address =
                RedisAddress.parse(url).orElseThrow(() -> new IllegalArgumentException("The Redis URL is malformed."));
        address.setTimeout(CONNECT_TIMEOUT);
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .requestQueueSize(MAX_COMMANDS_WAITING)
                .timeoutOptions(TimeoutOptions.enabled(CONNECT_TIMEOUT))
                .socketOptions(
                        SocketOptions.builder().connectTimeout(CONNECT_TIMEOUT).build())
                .build());
        primary = address.getSentinels().isEmpty() ? Mono.just(address) : new Sentinels(client, address).primary();
        check().block();
        watch = Mono.delay(BETWEEN_CHECKS, Schedulers.boundedElastic())
                .then(Mono.defer(this::check))
                .repeat()
                .subscribe();
    }

    /** The outcome of {@code work}, or a failure within a second. */
    public <T> Mono<T> use(Function<StatefulRedisConnection<String, byte[]>, CompletionStage<T>> work) {
        return Mono.defer(() -> {
            Link current = link;
            return current == null
                    ? Mono.error(new RedisConnectionException("Redis is not connected."))
                    : use(current, work);
        });
    }

    @Override
    public void close() {
        watch.dispose();
        client.shutdown(Duration.ZERO, TIMEOUT);
    }

    /** A write of a key that is never there. It changes nothing, yet a replica or a full Redis refuses it. */
    static CompletionStage<String> tryWrite(StatefulRedisConnection<String, byte[]> connection) {
        return connection.async().set("charter:probe", new byte[0], SetArgs.Builder.xx());
    }

    private static <T> Mono<T> use(
            Link link, Function<StatefulRedisConnection<String, byte[]>, CompletionStage<T>> work) {
        return Mono.fromFuture(() -> work.apply(link.connection()).toCompletableFuture(), true)
                .timeout(TIMEOUT);
    }

    private Mono<Void> check() {
        Link current = link;
        Mono<Void> check = current == null
                ? primary.flatMap(this::connect)
                // Losing the Sentinels is no reason to leave a primary that works.
                : primary.onErrorReturn(current.server())
                        .flatMap(server -> server.equals(current.server()) ? keepOrReplace(current) : moveTo(server));
        return check.doOnSuccess(writable -> reportRecovery())
                .doOnError(this::reportOutage)
                .onErrorComplete();
    }

    /** After a refusal, a new connection to the same address may reach the new primary. */
    private Mono<Void> keepOrReplace(Link current) {
        return use(current, Redis::tryWrite).then().onErrorResume(failure -> {
            if (isRefusal(failure)) {
                return connect(current.server());
            }
            replaceWith(null);
            return Mono.error(failure);
        });
    }

    private Mono<Void> moveTo(RedisURI server) {
        replaceWith(null);
        return connect(server);
    }

    /** A connection that cannot write is kept only if there is no other. */
    private Mono<Void> connect(RedisURI server) {
        return Mono.fromCompletionStage(() -> client.connectAsync(CODEC, server))
                .map(connection -> new Link(server, connection))
                .flatMap(fresh -> use(fresh, Redis::tryWrite)
                        .doOnSuccess(writable -> replaceWith(fresh))
                        .doOnError(failure -> {
                            if (link == null && isRefusal(failure)) {
                                replaceWith(fresh);
                            } else {
                                hangUp(fresh);
                            }
                        }))
                .then();
    }

    private void replaceWith(@Nullable Link next) {
        Link last = link;
        link = next;
        if (last != null) {
            hangUp(last);
        }
    }

    private static void hangUp(Link unwanted) {
        Mono.fromFuture(unwanted.connection().closeAsync()).onErrorComplete().subscribe();
    }

    /** Redis answered, with an error such as READONLY, OOM or MISCONF. */
    private static boolean isRefusal(Throwable failure) {
        return failure instanceof RedisCommandExecutionException;
    }

    private void reportRecovery() {
        if (outageReported) {
            outageReported = false;
            log.warn("Redis is back.");
        }
    }

    private void reportOutage(Throwable failure) {
        if (!outageReported) {
            outageReported = true;
            log.error(
                    "Redis does not {} ({}). Until it does, limits are local, and sign-in and edits that need it are refused.",
                    isRefusal(failure) ? "accept writes" : "answer",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
    }
}
