package dev.chartermcp.core.store;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.sentinel.api.StatefulRedisSentinelConnection;
import java.net.InetSocketAddress;
import reactor.core.publisher.Mono;

/**
 * Asks the Sentinels where the primary is. Lettuce would ask only when it connects, but a primary that has been replaced
 * goes on accepting writes, all of them to be lost, until the Sentinels get round to demoting it.
 */
final class Sentinels {
    private final RedisURI address;
    private final Mono<StatefulRedisSentinelConnection<String, String>> connection;

    Sentinels(RedisClient client, RedisURI address) {
        this.address = address;
        address.getSentinels().forEach(sentinel -> sentinel.setTimeout(address.getTimeout()));
        connection = Mono.fromFuture(() -> client.connectSentinelAsync(StringCodec.UTF8, address))
                .cacheInvalidateIf(kept -> !kept.isOpen());
    }

    /** A Sentinel that fails is hung up on, so that the next question goes to the first that answers. */
    Mono<RedisURI> primary() {
        String name = address.getSentinelMasterId();
        return connection
                .flatMap(sentinel -> Mono.fromCompletionStage(sentinel.async().getMasterAddrByName(name))
                        .switchIfEmpty(Mono.error(
                                () -> new RedisConnectionException("The Sentinel knows no primary called " + name)))
                        .onErrorResume(failure ->
                                Mono.fromFuture(sentinel.closeAsync()).then(Mono.error(failure))))
                .cast(InetSocketAddress.class)
                .map(primary -> RedisURI.Builder.redis(primary.getHostString(), primary.getPort())
                        .withSsl(address)
                        .withAuthentication(address)
                        .withDatabase(address.getDatabase())
                        .withTimeout(address.getTimeout())
                        .build());
    }
}
