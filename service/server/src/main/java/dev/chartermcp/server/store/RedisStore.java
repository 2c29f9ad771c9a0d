package dev.chartermcp.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.ScriptOutputType;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The store that replicas share. A kind is a hash of values and a sorted set of their expiry times, so that trimming or
 * listing one never scans the keyspace. Each method is one script, and so atomic.
 */
final class RedisStore implements Store {

    private static final String PREAMBLE = """
            local values, expiries, now, id = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
            local function remove(ids)
              for _, each in ipairs(ids) do
                redis.call('HDEL', values, each)
                redis.call('ZREM', expiries, each)
              end
            end
            remove(redis.call('ZRANGEBYSCORE', expiries, '-inf', now))
            """;
    private static final String REPLACE = """
            local value, expiry, expected = ARGV[3], ARGV[4], ARGV[5] or false
            if redis.call('HGET', values, id) ~= expected then return 0 end
            redis.call('HSET', values, id, value)
            redis.call('ZADD', expiries, expiry, id)
            return 1
            """;

    private static final String TAKE = """
            local value = redis.call('HGET', values, id)
            remove({id})
            return value
            """;

    private final Redis redis;
    private final Clock clock;

    /** Closing the store closes {@code redis}. */
    RedisStore(Redis redis, Clock clock) {
        this.redis = redis;
        this.clock = clock;
    }

    @Override
    public Optional<String> get(String kind, String id) {
        return this.<byte[]>run("return redis.call('HGET', values, id)", ScriptOutputType.VALUE, kind, id)
                .map(RedisStore::text);
    }

    @Override
    public boolean replace(
            String kind, String id, @Nullable String expected, String value, @Nullable Duration lifetime) {
        String expiry = lifetime == null ? "+inf" : Long.toString(clock.millis() + lifetime.toMillis());
        String[] arguments = Stream.concat(Stream.of(id, value, expiry), Stream.ofNullable(expected))
                .toArray(String[]::new);
        return this.<Boolean>run(REPLACE, ScriptOutputType.BOOLEAN, kind, arguments)
                .orElseThrow();
    }

    @Override
    public Optional<String> take(String kind, String id) {
        return this.<byte[]>run(TAKE, ScriptOutputType.VALUE, kind, id).map(RedisStore::text);
    }

    @Override
    public Map<String, String> all(String kind) {
        List<byte[]> pairs = this.<List<byte[]>>run(
                        "return redis.call('HGETALL', values)", ScriptOutputType.MULTI, kind)
                .orElseThrow();
        Map<String, String> all = new HashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            all.put(text(pairs.get(i)), text(pairs.get(i + 1)));
        }
        return all;
    }

    @Override
    public void trim(String kind, int most) {
        run(
                "remove(redis.call('ZRANGE', expiries, 0, -1 - ARGV[2]))",
                ScriptOutputType.VALUE,
                kind,
                Integer.toString(most));
    }

    @Override
    public void close() {
        redis.close();
    }

    private <T> Optional<T> run(String script, ScriptOutputType type, String kind, String... arguments) {
        String[] keys = {"charter:store:" + kind, "charter:expiry:" + kind};
        byte[][] values = Stream.concat(Stream.of(Long.toString(clock.millis())), Stream.of(arguments))
                .map(argument -> argument.getBytes(UTF_8))
                .toArray(byte[][]::new);
        return redis.use(connection -> connection.async().<T>eval(PREAMBLE + script, type, keys, values))
                .blockOptional();
    }

    private static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }
}
