package dev.chartermcp.catalogues.miadi.spaces;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolContext;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Decides which spaces a caller has. */
@Component
@EnableConfigurationProperties(MiadiProperties.class)
public final class SpacePolicy {
    private static final String EVERYONE = "*";

    private final Set<String> sharedWriters;

    SpacePolicy(MiadiProperties properties) {
        // An id holds no space, so "ann bob" can only mean two users. An env file may leave quotes around them.
        sharedWriters = Pattern.compile("[\\s,\"']+")
                .splitAsStream(properties.sharedWriters())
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
