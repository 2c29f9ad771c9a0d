package dev.chartermcp.server.store;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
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
 * One connection, watched by a ping. While Redis is down or hung every use fails at once, so that requests do not each
 * wait to find that out. Lettuce's own reconnection is off: it would resend commands, and cannot tell that a peer hangs.
 */
public final class Redis implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Redis.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(3);
    private static final Duration BETWEEN_PINGS = Duration.ofMillis(500);
    private static final int MAX_COMMANDS_WAITING = 10_000;

    private final RedisClient client = RedisClient.create();
    private final RedisURI address;
    private final Disposable watch;
    private volatile @Nullable StatefulRedisConnection<String, byte[]> connection;
    private volatile boolean outageReported;

    /** Waits for a first attempt to connect, but starts whether or not it succeeds. */
    public Redis(String url) {
        address = RedisURI.create(url);
        address.setTimeout(CONNECT_PATIENCE);
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .requestQueueSize(MAX_COMMANDS_WAITING)
                .timeoutOptions(TimeoutOptions.enabled(CONNECT_PATIENCE))
                .socketOptions(
                        SocketOptions.builder().connectTimeout(CONNECT_PATIENCE).build())
                .build());
        check().block();
        watch = Mono.delay(BETWEEN_PINGS, Schedulers.boundedElastic())
                .then(Mono.defer(this::check))
                .repeat()
                .subscribe();
    }

    /** The outcome of {@code work}, or a failure within a second. */
    public <T> Mono<T> use(Function<StatefulRedisConnection<String, byte[]>, CompletionStage<T>> work) {
        return Mono.defer(() -> {
            StatefulRedisConnection<String, byte[]> current = connection;
            return current == null
                    ? Mono.error(new RedisConnectionException("Redis is not connected."))
                    : Mono.fromFuture(work.apply(current).toCompletableFuture(), true)
                            .timeout(PATIENCE);
        });
    }

    @Override
    public void close() {
        watch.dispose();
        client.shutdown(Duration.ZERO, PATIENCE);
    }

    private Mono<Void> check() {
        Mono<?> check = connection == null
                ? Mono.fromCompletionStage(() -> client.connectAsync(CODEC, address))
                        .doOnNext(this::connected)
                : use(current -> current.async().ping());
        return check.doOnError(this::lost).onErrorComplete().then();
    }

    private void connected(StatefulRedisConnection<String, byte[]> fresh) {
        connection = fresh;
        if (outageReported) {
            outageReported = false;
            log.warn("Redis is back.");
        }
    }

    private void lost(Throwable failure) {
        StatefulRedisConnection<String, byte[]> broken = connection;
        connection = null;
        if (broken != null) {
            Mono.fromFuture(broken.closeAsync()).onErrorComplete().subscribe();
        }
        if (!outageReported) {
            outageReported = true;
            log.error(
                    "Redis does not answer ({}). Until it does, limits are local and sign-in is refused.",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
    }
}
