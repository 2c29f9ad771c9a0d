package dev.chartermcp.core.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.store.Redis;
import io.lettuce.core.ScriptOutputType;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The kept results that replicas share. One script reserves the room. The pages follow a few at a time, so that no
 * command holds up the connection for long.
 */
public final class RedisKeptResults extends KeptResults {
    private static final int PAGES_PER_COMMAND = 16;

    /** {@code entries} holds each result's tenant, caller, bytes and whether it can be read again. */
    private static final String PREAMBLE = """
            local prefix = 'charter:kept:'
            local expiries, entries, held = prefix .. 'expiries', prefix .. 'entries', prefix .. 'held'
            local now, id = tonumber(ARGV[1]), ARGV[2]
            local function pagesOf(each) return prefix .. 'pages:' .. each end
            local expiry = tonumber(redis.call('ZSCORE', expiries, id) or 0)
            """;

    private static final String RESERVE = """
            local tenant, caller, bytes, again = ARGV[3], ARGV[4], tonumber(ARGV[5]), ARGV[6]
            local budget, lifetime, most = tonumber(ARGV[7]), tonumber(ARGV[8]), tonumber(ARGV[9])
            local function ownOf(each) return prefix .. 'of:' .. each end
            local function read(each)
              return string.match(redis.call('HGET', entries, each) or '', '(%S+) (%S+) (%S+) (%S+)')
            end
            local function count(whose, change)
              for _, name in ipairs({'all', whose}) do
                if redis.call('HINCRBY', held, name, change) <= 0 then redis.call('HDEL', held, name) end
              end
            end
            local function remove(each)
              local itsTenant, itsCaller, itsBytes = read(each)
              if itsTenant then
                count(itsTenant, '-' .. itsBytes)
                redis.call('ZREM', ownOf(itsCaller), each)
              end
              redis.call('HDEL', entries, each)
              redis.call('ZREM', expiries, each)
              redis.call('DEL', pagesOf(each))
            end
            for _, each in ipairs(redis.call('ZRANGEBYSCORE', expiries, '-inf', ARGV[1])) do remove(each) end
            if expiry <= now then
              local own, last, mine = {}, {}, 0
              for _, each in ipairs(redis.call('ZRANGE', ownOf(caller), 0, -1)) do
                local _, _, itsBytes, itsAgain = read(each)
                mine = mine + (itsBytes or 0)
                table.insert(itsAgain == 'false' and last or own, {each, itsBytes or 0, itsAgain})
              end
              for _, each in ipairs(last) do table.insert(own, each) end
              local all, ours = redis.call('HGET', held, 'all') or 0, redis.call('HGET', held, tenant) or 0
              local share = ((budget - (all - ours)) / 3 - (ours - mine)) * 3 / 4
              local leaving = 0
              while mine + bytes > share or #own - leaving >= most do
                leaving = leaving + 1
                if not own[leaving] or (again == 'true' and own[leaving][3] == 'false') then return 0 end
                mine = mine - own[leaving][2]
              end
              for i = 1, leaving do remove(own[i][1]) end
              redis.call('HSET', entries, id, table.concat({tenant, caller, ARGV[5], again}, ' '))
              count(tenant, ARGV[5])
            end
            redis.call('ZADD', expiries, now + lifetime, id)
            redis.call('ZADD', ownOf(caller), now + lifetime, id)
            for _, key in ipairs({expiries, entries, held, ownOf(caller)}) do redis.call('PEXPIRE', key, lifetime) end
            return 1
            """;

    private static final String WRITE = """
            if expiry <= now then return 0 end
            for i = 4, #ARGV do redis.call('HSET', pagesOf(id), ARGV[3] + i - 4, ARGV[i]) end
            redis.call('PEXPIRE', pagesOf(id), expiry - now)
            return 1
            """;

    private static final String READ = "return expiry > now and redis.call('HGET', pagesOf(id), ARGV[3])";

    private final Redis redis;
    private final long budget;
    private final Clock clock;

    /** Closing this closes {@code redis}. */
    public RedisKeptResults(Redis redis, long budget, Clock clock) {
        this.redis = redis;
        this.budget = budget;
        this.clock = clock;
    }

    @Override
    Mono<Boolean> keep(Owner owner, String id, List<byte[]> pages, boolean canBeReadAgain) {
        List<Object> terms = List.of(
                owner.tenant(),
                owner.caller(),
                bytesOf(pages),
                canBeReadAgain,
                usable(budget, canBeReadAgain),
                LIFETIME.toMillis(),
                MAX_PER_CALLER);
        Flux<Boolean> written = Flux.range(0, pages.size())
                .buffer(PAGES_PER_COMMAND)
                .concatMap(numbers -> this.<Boolean>run(
                        WRITE,
                        ScriptOutputType.BOOLEAN,
                        owner,
                        id,
                        Stream.concat(
                                        Stream.<Object>of(numbers.get(0)),
                                        numbers.stream().map(pages::get))
                                .toList()));
        return this.<Boolean>run(RESERVE, ScriptOutputType.BOOLEAN, owner, id, terms)
                .concatWith(written)
                .all(Boolean::booleanValue)
                .onErrorReturn(false);
    }

    @Override
    Mono<byte[]> page(Owner owner, String id, int number) {
        return run(READ, ScriptOutputType.VALUE, owner, id, List.of(number));
    }

    @Override
    public void close() {
        redis.close();
    }

    private <T> Mono<T> run(String script, ScriptOutputType type, Owner owner, String id, List<Object> arguments) {
        return redis.use(connection -> {
            byte[][] values = Stream.concat(
                            Stream.<Object>of(clock.millis(), owner.caller() + ":" + id), arguments.stream())
                    .map(value -> value instanceof byte[] bytes
                            ? bytes
                            : value.toString().getBytes(UTF_8))
                    .toArray(byte[][]::new);
            return connection.async().<T>eval(PREAMBLE + script, type, new String[0], values);
        });
    }
}
