package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.client.MemoryClient;
import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * A local caller has no keys of their own to merge in, so the backend can answer for them, with its own regular
 * expressions and its own search. That answer stands only if nothing in it has to be left out.
 */
final class DirectListing {
    private DirectListing() {}

    /** The backend's answer to {@code request} if it stands, and otherwise that of {@code filtered}. */
    static <T> Mono<T> orElse(
            Spaces spaces, Function<MemoryClient, Mono<T>> request, Predicate<T> stands, Supplier<Mono<T>> filtered) {
        if (spaces.own() != null) {
            return filtered.get();
        }
        return request.apply(spaces.context().backend(MemoryClient.class))
                .publishOn(Schedulers.boundedElastic())
                .filter(stands)
                // Private keys may be what made it too large.
                .onErrorComplete(failure -> SpaceErrors.isTooLarge(failure) || SpaceErrors.hasStatus(failure, 400))
                .switchIfEmpty(Mono.defer(filtered));
    }

    static Mono<KeyList> orElse(
            Spaces spaces, Function<MemoryClient, Mono<KeyList>> request, Supplier<Mono<KeyList>> filtered) {
        return orElse(spaces, request, reply -> allShared(reply.getKeys()), filtered);
    }

    static boolean allShared(@Nullable List<String> keys) {
        return keys == null || keys.stream().noneMatch(PrivateNames::isPrivate);
    }
}
