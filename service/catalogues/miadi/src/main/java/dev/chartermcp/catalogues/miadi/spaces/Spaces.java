package dev.chartermcp.catalogues.miadi.spaces;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.ToolContext;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Where one call reads and writes. Every caller reads the shared space.
 *
 * @param own absent for a local caller, who has the shared space alone
 * @param writesShared whether what the caller stores or registers goes to the shared space
 */
public record Spaces(ToolContext context, @Nullable PrivateNames own, boolean writesShared) {

    /** What {@code read} finds in the caller's own space. It is empty if they have none, or the backend answers 404. */
    public <T> Mono<T> inOwn(Function<PrivateNames, Mono<T>> read) {
        return Mono.justOrEmpty(own).flatMap(read).onErrorComplete(SpaceErrors::isMissing);
    }

    /** Makes {@code write} under the backend's name for {@code name}, in the space that the caller writes to. */
    public <T> Mono<T> write(String name, Function<String, Mono<T>> write, Class<T> reply) {
        if (writesShared) {
            return write.apply(name);
        }
        PrivateNames names = requireNonNull(own);
        return write.apply(names.stored(name)).map(written -> names.shown(written, reply));
    }
}
