package dev.chartermcp.core.store;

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
 * The store that replicas share. A kind is a hash of values and a sorted set of their expiry times, so that expiring or
 * listing one never scans the keyspace. Each method is one script, and so atomic.
 *
 * <p>Entries that have a sender are also indexed: {@code bySender} orders them by sender and then expiry, {@code places}
 * finds an id there, and {@code counts} ranks the senders.
 */
final class RedisStore implements Store {

    private static final String PREAMBLE = """
            local values, expiries, now, id = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
            local bySender, places, counts = KEYS[3], KEYS[4], KEYS[5]
            local function unindex(each)
              local place = redis.call('HGET', places, each)
              if not place then return end
              local sender = string.match(place, '^[^\\n]*')
              redis.call('HDEL', places, each)
              redis.call('ZREM', bySender, place)
              if tonumber(redis.call('ZINCRBY', counts, -1, sender)) < 1 then redis.call('ZREM', counts, sender) end
            end
            local function remove(ids)
              for _, each in ipairs(ids) do
                redis.call('HDEL', values, each)
                redis.call('ZREM', expiries, each)
                unindex(each)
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

    /** Entries with no sender count as one sender's. Where no sender stands out, the first to expire goes. */
    private static final String ADD_FOR_SENDER = """
            local value, expiry, sender, most = ARGV[3], ARGV[4], ARGV[5], tonumber(ARGV[6])
            if redis.call('HEXISTS', values, id) == 1 then return 0 end
            local function firstOf(owner)
              local place = redis.call('ZRANGEBYLEX', bySender, '[' .. owner .. '\\n', '+', 'LIMIT', 0, 1)[1]
              return {string.match(place, '^[^\\n]*\\n%d+\\n(.*)$')}
            end
            while redis.call('HLEN', values) >= most do
              local top = redis.call('ZREVRANGE', counts, 0, 0, 'WITHSCORES')
              local largest, own = tonumber(top[2] or 0), tonumber(redis.call('ZSCORE', counts, sender) or 0)
              local unowned = redis.call('HLEN', values) - redis.call('HLEN', places)
              if own >= math.max(largest, unowned, 1) then
                remove(firstOf(sender))
              elseif largest > math.max(unowned, 1) then
                remove(firstOf(top[1]))
              else
                local first = redis.call('ZRANGE', expiries, 0, 0)
                if #first == 0 then break end
                remove(first)
              end
            end
            unindex(id)
            local place = sender .. '\\n' .. expiry .. '\\n' .. id
            redis.call('HSET', values, id, value)
            redis.call('ZADD', expiries, expiry, id)
            redis.call('HSET', places, id, place)
            redis.call('ZADD', bySender, 0, place)
            redis.call('ZINCRBY', counts, 1, sender)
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
    public boolean addFor(String sender, int most, String kind, String id, String value, Duration lifetime) {
        String expiry = Long.toString(clock.millis() + lifetime.toMillis());
        return this.<Boolean>run(
                        ADD_FOR_SENDER,
                        ScriptOutputType.BOOLEAN,
                        kind,
                        id,
                        value,
                        expiry,
                        sender,
                        Integer.toString(most))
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
    public void checkWritable() {
        redis.use(Redis::tryWrite).block();
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public Optional<Redis> redis() {
        return Optional.of(redis);
    }

    @Override
    public void close() {
        redis.close();
    }

    private <T> Optional<T> run(String script, ScriptOutputType type, String kind, String... arguments) {
        String[] keys = Stream.of("store", "expiry", "by-sender", "sender-place", "sender-count")
                .map(part -> "charter:" + part + ":" + kind)
                .toArray(String[]::new);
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
