package dev.chartermcp.catalogues.miadi.spaces;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolContext;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Decides which spaces a caller has. */
@Component
public final class SpacePolicy {
    private static final String EVERYONE = "*";

    private final Set<String> sharedWriters;

    SpacePolicy(Settings settings) {
        // An id holds no space, so "ann bob" can only mean two users.
        sharedWriters = settings.environment().list("MIADI_SHARED_WRITERS").stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .collect(Collectors.toSet());
    }

    /** Runs {@code work} in the caller's spaces, and keeps private names out of the backend's errors. */
    public <T> Mono<T> run(ToolContext context, Function<Spaces, Mono<T>> work) {
        Spaces spaces = spacesOf(context);
        return Mono.defer(() -> work.apply(spaces))
                .onErrorMap(BackendException.class, refusal -> SpaceErrors.shown(refusal, spaces.own()));
    }

    private Spaces spacesOf(ToolContext context) {
        Caller caller = context.caller();
        if (caller.local()) {
            return new Spaces(context, null, true);
        }
        String user = requireNonNull(caller.userId());
        return new Spaces(
                context, new PrivateNames(user), sharedWriters.contains(EVERYONE) || sharedWriters.contains(user));
    }
}
