package dev.chartermcp.app.states;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.spi.contract.BackendContract;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Pact's state-change URL. Like every other route it needs the service secret. */
@RestController
final class StateRoute {

    static final String PATH = "/pact/states";

    private final Map<String, ProviderStates.State> states;
    private final Supplier<Scene> scenes;
    private @Nullable Scene current;

    record Change(@Nullable String state, @Nullable String action) {}

    StateRoute(ProviderStates states, EmbeddedBackend backend, Variables variables) {
        BackendContract contract = backend.contract();
        String url = variables.text(contract.urlSetting()).orElseThrow();
        String secret = variables.text(contract.credentialSetting()).orElseThrow();
        this.states = states.byName();
        this.scenes = () -> new Scene(contract, url, secret);
    }

    @PostMapping(PATH)
    Mono<Map<String, String>> change(@RequestBody Change change) {
        return Blocking.call(() -> apply(requireNonNullElse(change.state(), ""), "teardown".equals(change.action())));
    }

    /** A setup also ends the state before it, since not every verifier sends teardowns. */
    private synchronized Map<String, String> apply(String name, boolean teardown) {
        Scene previous = current;
        current = null;
        if (previous != null) {
            previous.tearDown();
        }
        if (teardown || name.isEmpty()) {
            return Map.of();
        }
        ProviderStates.State state = states.get(name);
        if (state == null) {
            throw ApiException.invalid(
                    "There is no state \"%s\". %s".formatted(name, Nearest.didYouMean(name, states.keySet())));
        }
        Scene scene = scenes.get();
        current = scene;
        state.setUp(scene);
        return scene.values();
    }
}
