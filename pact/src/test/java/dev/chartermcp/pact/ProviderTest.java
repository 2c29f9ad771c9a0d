package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.app.Charter;
import dev.chartermcp.app.states.PactBackend;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Verifies every pact against its embedded backend. */
class ProviderTest {

    private static final String SECRET = "secret-of-the-tests";
    private static final Map<String, Verifier> VERIFIERS = new HashMap<>();
    private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

    @AfterAll
    static void stopBackends() throws Exception {
        for (AutoCloseable started : STARTED) {
            started.close();
        }
    }

    @TestFactory
    Stream<DynamicNode> theEmbeddedBackendHonoursEveryInteraction() {
        Logging.configure("warn", Logging.Target.STDOUT);
        return Pacts.forEachInteraction((source, interaction) -> Charter.backend(
                        source.catalogue().name())
                .stream()
                .map(backend -> dynamicTest(
                        interaction.name(),
                        () -> assertThat(verifier(source, backend).verify(interaction))
                                .as(interaction.name())
                                .isEmpty())));
    }

    private static Verifier verifier(PactSource source, EmbeddedBackend embedded) throws IOException {
        if (!VERIFIERS.containsKey(embedded.catalogue())) {
            var backend = new PactBackend(
                    embedded, Map.of(source.catalogue().backend().credentialSetting(), SECRET), 0);
            var verifier = new Verifier(source, new Provider(backend.url(), backend.stateUrl(), SECRET, null));
            STARTED.push(backend);
            STARTED.push(verifier);
            VERIFIERS.put(embedded.catalogue(), verifier);
        }
        return VERIFIERS.get(embedded.catalogue());
    }
}
