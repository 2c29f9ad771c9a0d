package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.app.Charter;
import dev.chartermcp.app.states.PactBackend;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.verify.Outcome;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Verifies every pact against its embedded backend. */
class ProviderTest {
    private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

    /** Their lists are empty. Another interaction shows the items of each. */
    private static final Set<String> FINDING_NOTHING = Set.of(
            "create_workflow: An empty workflow", "list_traces: Recent failures", "miadi-list-sessions: The next five");

    @AfterAll
    static void stopBackends() throws Exception {
        for (AutoCloseable started : STARTED) {
            started.close();
        }
    }

    @TestFactory
    List<DynamicNode> theEmbeddedBackendHonoursEveryInteraction() throws IOException {
        Logging.configure("warn", Logging.Target.STDOUT);
        List<DynamicNode> catalogues = new ArrayList<>();
        for (PactSource source : Pacts.ALL) {
            for (EmbeddedBackend backend :
                    Charter.backend(source.catalogue().name()).stream().toList()) {
                Verifier verifier = verifier(source, backend);
                catalogues.add(dynamicContainer(
                        backend.catalogue(),
                        Pacts.recorded(source).interactions().stream()
                                .map(one -> dynamicTest(one.name(), () -> check(verifier, one)))));
            }
        }
        return catalogues;
    }

    private static void check(Verifier verifier, PactInteraction interaction) throws InterruptedException {
        Outcome outcome = verifier.verify(interaction);

        assertThat(outcome.problems()).as(interaction.name()).isEmpty();
        if (!FINDING_NOTHING.contains(interaction.name())) {
            assertThat(outcome.notes()).as(interaction.name()).isEmpty();
        }
    }

    private static Verifier verifier(PactSource source, EmbeddedBackend embedded) throws IOException {
        var variables = Map.of(source.catalogue().backend().credentialSetting(), "secret-of-the-tests");
        var backend = new PactBackend(embedded, variables, 0);
        var provider = new Provider(source.catalogue(), backend.url(), variables);
        STARTED.push(backend);
        STARTED.push(provider);
        return new Verifier(provider, backend.stateUrl(), Map.of("userId", "ann", "organizationId", "acme"));
    }
}
