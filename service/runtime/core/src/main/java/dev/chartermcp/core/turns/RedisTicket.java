package dev.chartermcp.core.turns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.store.Redis;
import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * A place in a Redis list, so that replicas are served in the order they came. It is leased by Redis's own clock and
 * renewed for as long as its owner lives, so a dead replica holds up the others for one lease at most.
 */
final class RedisTicket implements Ticket {
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final Duration BETWEEN_RENEWALS = Duration.ofSeconds(1);
    private static final long LONGEST_PAUSE_MILLIS = 100;

    private static final String PREAMBLE = """
            local queue, leases, me, lease = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
            local time = redis.call('TIME')
            local now = time[1] * 1000 + math.floor(time[2] / 1000)
            local function remove(ticket)
              redis.call('LREM', queue, 0, ticket)
              redis.call('ZREM', leases, ticket)
            end
            for _, lapsed in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now)) do remove(lapsed) end
            """;
    private static final String RENEW = """
            redis.call('ZADD', leases, 'XX', now + lease, me)
            redis.call('PEXPIRE', queue, lease)
            redis.call('PEXPIRE', leases, lease)
            return redis.call('LINDEX', queue, 0) == me
            """;
    private static final String JOIN = """
            if redis.call('ZADD', leases, now + lease, me) == 1 then redis.call('RPUSH', queue, me) end
            """ + RENEW;
    private static final String LEAVE = "remove(me) return 1";

    private final Redis redis;
    private final String[] keys;
    private final byte[][] arguments = {
        Unguessable.token().getBytes(UTF_8), Long.toString(LEASE.toMillis()).getBytes(UTF_8)
    };
    private final Disposable.Swap renewals = Disposables.swap();
    private volatile boolean joined;
    private volatile boolean reachedHead;

    RedisTicket(Redis redis, String key) {
        this.redis = redis;
        String name = Digests.sha256(key);
        keys = new String[] {"charter:turn:" + name, "charter:turn-lease:" + name};
    }

    @Override
    public Mono<Void> awaitTurn() {
        return run(JOIN)
                .doFirst(() -> joined = true)
                .filter(first -> first)
                .repeatWhenEmpty(tries -> tries.concatMap(RedisTicket::pause))
                .doOnNext(first -> {
                    reachedHead = true;
                    renewals.update(Mono.delay(BETWEEN_RENEWALS)
                            .then(run(RENEW).onErrorComplete())
                            .repeat()
                            .subscribe());
                })
                .then();
    }

    /** Renewing never joins again, so a ticket that is still at the head has been there all along. */
    @Override
    public Mono<Boolean> hasKeptTurn() {
        return run(RENEW).map(first -> first && reachedHead);
    }

    @Override
    public Mono<Void> leave() {
        return Mono.defer(() -> {
            renewals.dispose();
            return joined ? run(LEAVE).then() : Mono.empty();
        });
    }

    /** Most turns take milliseconds. The longer one has lasted, the less often Redis is asked. */
    private static Mono<Long> pause(long tries) {
        return Mono.delay(Duration.ofMillis(Math.min(2 * (tries + 1), LONGEST_PAUSE_MILLIS)));
    }

    private Mono<Boolean> run(String script) {
        return redis.use(connection ->
                connection.async().<Boolean>eval(PREAMBLE + script, ScriptOutputType.BOOLEAN, keys, arguments));
    }
}
