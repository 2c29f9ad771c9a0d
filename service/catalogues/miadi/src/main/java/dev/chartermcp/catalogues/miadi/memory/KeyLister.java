package dev.chartermcp.catalogues.miadi.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.client.MemoryClient;
import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Lists the names that a caller sees: their own and the shared ones, each once, in code point order. */
final class KeyLister {
    static final int DEFAULT_LIMIT = 4444;

    /** The most keys that one scan may ask for. The API has no cursor with which to ask for more. */
    private static final int MAX_KEYS = 100_000;

    /** Asked for beyond the limit, as some keys will be left out and the backend may apply its limit first. */
    private static final int SPARE_KEYS = 10_000;

    private static final Comparator<String> BY_CODE_POINT =
            Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

    private final Spaces spaces;
    private final MemoryClient memory;

    KeyLister(Spaces spaces) {
        this.spaces = spaces;
        this.memory = spaces.context().backend(MemoryClient.class);
    }

    /** The first {@code limit} names that match. */
    Mono<KeyList> first(int limit, KeyQuery query) {
        return own(query, limit)
                .flatMap(own -> shared(query, limit).map(shared -> {
                    List<String> names = Stream.concat(own.stream(), keysOf(shared).stream())
                            .distinct()
                            .sorted(BY_CODE_POINT)
                            .limit(limit)
                            .toList();
                    return new KeyList().keys(names).count(names.size()).timestamp(shared.getTimestamp());
                }));
    }

    /** As {@link #first}, by the backend's own answer where that stands. */
    Mono<KeyList> scan(@Nullable String pattern, @Nullable String regex, @Nullable Integer limit) {
        return DirectListing.orElse(
                spaces,
                backend -> backend.scanKeys(pattern, regex, limit),
                () -> first(requireNonNullElse(limit, DEFAULT_LIMIT), KeyQuery.matching(pattern, regex)));
    }

    /** Whether {@code limit} left a match out. No reply says so, so a full one is followed by a scan for one more. */
    Mono<Boolean> hasMore(@Nullable String pattern, @Nullable String regex, int returned, int limit) {
        return returned < limit || limit >= MAX_KEYS
                ? Mono.just(returned >= limit)
                : scan(pattern, regex, limit + 1)
                        .map(longer -> keysOf(longer).size() > limit)
                        // What was read stands, and it is safer to take it for a part than for the whole.
                        .onErrorReturn(ToolException.class, true);
    }

    /** Every name that matches, or an error if there are too many to list. */
    Mono<KeyList> all(KeyQuery query) {
        return first(Integer.MAX_VALUE, query);
    }

    /** At least {@code limit} of the caller's own names that match, or all of them. */
    Mono<List<String>> own(KeyQuery query, int limit) {
        return Mono.justOrEmpty(spaces.own())
                .flatMap(own -> scan(
                        asked -> memory.scanKeys(own.stored(query.glob()), null, asked), own::namesIn, query, limit))
                .map(KeyLister::keysOf)
                .defaultIfEmpty(List.of());
    }

    static List<String> keysOf(KeyList list) {
        return requireNonNullElse(list.getKeys(), List.of());
    }

    private Mono<KeyList> shared(KeyQuery query, int limit) {
        return scan(
                asked -> scanShared(query, asked),
                stored -> stored.stream().filter(key -> !PrivateNames.isPrivate(key)),
                query,
                limit);
    }

    /** The backend leaves private keys out, so that they fill neither the limit nor the reply. */
    private Mono<KeyList> scanShared(KeyQuery query, int asked) {
        Mono<KeyList> unfiltered = Mono.defer(() -> memory.scanKeys(query.glob(), null, asked));
        return query.reachesPrivateKeys()
                ? memory.scanKeys(query.glob(), PrivateNames.NOT_PRIVATE, asked)
                        // Miadi's reader token may scan, but not by regular expression.
                        .onErrorResume(failure -> SpaceErrors.hasStatus(failure, 403), refused -> unfiltered)
                : unfiltered;
    }

    /** Asks again for as many keys as it may, if the first reply was full and yet gave too few names. */
    private static Mono<KeyList> scan(
            Function<Integer, Mono<KeyList>> request,
            Function<List<String>, Stream<String>> namesIn,
            KeyQuery query,
            int limit) {
        return Flux.just(Math.min(limit, MAX_KEYS - SPARE_KEYS) + SPARE_KEYS, MAX_KEYS)
                .distinct()
                .concatMap(asked -> request.apply(asked)
                        .flatMap(reply -> Flux.fromStream(namesIn.apply(keysOf(reply)))
                                .filter(query.matches())
                                .collectList()
                                .subscribeOn(Schedulers.boundedElastic())
                                .filter(names ->
                                        names.size() >= limit || keysOf(reply).size() < asked)
                                .map(names -> new KeyList().keys(names).timestamp(reply.getTimestamp()))))
                .next()
                .switchIfEmpty(Mono.error(() -> new ToolException(
                        "TOO_MANY_KEYS",
                        "There are %d keys or more to look through.".formatted(MAX_KEYS),
                        "Call miadi-scan-keys with a pattern that starts with some of the name, such as notes:*.")));
    }
}
