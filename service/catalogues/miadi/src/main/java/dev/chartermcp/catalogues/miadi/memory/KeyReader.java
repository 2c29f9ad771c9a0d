package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.client.MemoryClient;
import dev.chartermcp.api.miadi.model.MemoryContent;
import dev.chartermcp.api.miadi.model.MemoryLookup;
import dev.chartermcp.api.miadi.model.MemoryMeta;
import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.catalogues.miadi.spaces.Spaces;
import dev.chartermcp.spi.ToolException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Reads one key: the caller's own if they have it, and otherwise the shared one. */
final class KeyReader {
    /** Redis's type for a key that does not exist. */
    private static final String NO_TYPE = "none";

    private static final Pattern NOT_JSON = Pattern.compile("\\s*+[^\\[{\"]");

    private final Spaces spaces;
    private final MemoryClient memory;
    private final String key;

    KeyReader(Spaces spaces, String key) {
        PrivateNames.refuseIn("key", key);
        this.spaces = spaces;
        this.memory = spaces.context().backend(MemoryClient.class);
        this.key = key;
    }

    static ToolException notFound() {
        return new ToolException(
                "NOT_FOUND",
                "Key not found. It may have expired.",
                "Find keys with miadi-scan-keys, or store this one with miadi-store-memory.");
    }

    Mono<MemoryLookup> get(@Nullable String type) {
        return ownOrShared(
                stored -> memory.getMemory(stored, null, null, type),
                MemoryLookup.class,
                own -> !NO_TYPE.equals(own.getType()),
                shared -> Mono.just(mayShow(shared.getValue())));
    }

    Mono<MemoryContent> view() {
        return ownOrShared(
                memory::viewKeyContent,
                MemoryContent.class,
                own -> !NO_TYPE.equals(own.getType()),
                shared -> Mono.just(mayShow(shared.getValue())));
    }

    Mono<MemoryMeta> describe() {
        return ownOrShared(memory::getMemoryMeta, MemoryMeta.class, KeyReader::exists, this::mayPreview);
    }

    /** The caller's names if they have this key of their own, and otherwise empty. */
    Mono<PrivateNames> owner() {
        return spaces.inOwn(own ->
                memory.getMemoryMeta(own.stored(key)).filter(KeyReader::exists).map(meta -> own));
    }

    static boolean exists(MemoryMeta meta) {
        return !Boolean.FALSE.equals(meta.getExists());
    }

    private <T> Mono<T> ownOrShared(
            Function<String, Mono<T>> read, Class<T> type, Predicate<T> exists, Function<T, Mono<Boolean>> mayShow) {
        return spaces.inOwn(own -> read.apply(own.stored(key)).filter(exists).map(reply -> own.shown(reply, type)))
                .switchIfEmpty(Mono.defer(() -> read.apply(key)).filterWhen(mayShow))
                .onErrorComplete(SpaceErrors::isMissing)
                .switchIfEmpty(Mono.error(KeyReader::notFound));
    }

    /** A preview is too short to tell a session by, so the value is read, unless it is plain text. */
    private Mono<Boolean> mayPreview(MemoryMeta meta) {
        boolean plainText = "string".equals(meta.getDataType())
                && NOT_JSON.matcher(requireNonNullElse(meta.getPreview(), "")).lookingAt();
        if (plainText || !exists(meta)) {
            return Mono.just(true);
        }
        return memory.viewKeyContent(key)
                .map(content -> mayShow(content.getValue()))
                // No session is too large to fetch.
                .onErrorReturn(SpaceErrors::isTooLarge, true);
    }

    private boolean mayShow(@Nullable JsonNode shared) {
        return !SessionValues.holdsAnothers(shared, spaces.context().caller());
    }
}
