package dev.chartermcp.pact.record;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.pact.model.Pact;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.source.Example;
import dev.chartermcp.pact.source.PactSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;

/** Makes a catalogue's pact: its examples as the real server sends them, and then its hand-written interactions. */
public final class Recorder {
    /** It scans nothing, so it has no handlers. */
    @EnableAutoConfiguration
    static final class BoundTools {}

    private Recorder() {}

    /** Starts a server of the bound tools for as long as this takes. */
    public static Pact record(PactSource source) throws IOException {
        if (source.examples().isEmpty()) {
            return pactOf(source, Map.of());
        }
        try (var setup = new ConsumerSetup(List.of(source), tool -> tool.binding() != null);
                CharterServer server = setup.start(BoundTools.class)) {
            return record(source, ConsumerServer.of(setup, server));
        }
    }

    /** It throws a {@link MisuseException} with a finding for each example that cannot be recorded. */
    public static Pact record(PactSource source, ConsumerServer server) {
        Map<String, PactInteraction> recorded = new HashMap<>();
        Map<String, String> problems = new HashMap<>();
        // An example may have an argument that only some of its tool's modes take.
        for (String mode : CatalogueContract.listedModesOf(source.catalogue())) {
            for (Example example : source.examples()) {
                String name = example.heading().name();
                if (!recorded.containsKey(name)
                        && example.written().tool().modes().contains(mode)) {
                    server.useMode(source.catalogue(), mode);
                    try {
                        recorded.put(name, new ExampleCall(source, example, server).record());
                    } catch (IllegalArgumentException unfit) {
                        problems.putIfAbsent(name, requireNonNull(unfit.getMessage()));
                    }
                }
            }
        }
        var findings = new Findings();
        source.examples().stream()
                .filter(example -> !recorded.containsKey(example.heading().name()))
                .forEach(example -> findings.add(
                        example.written().source().at(),
                        Rule.EXAMPLE,
                        "The example cannot become an interaction. "
                                + problems.get(example.heading().name()),
                        "Correct the example, or the tool."));
        findings.refuseIfAny("");
        return pactOf(source, recorded);
    }

    private static Pact pactOf(PactSource source, Map<String, PactInteraction> recorded) {
        return new Pact(
                source.catalogue(),
                Stream.concat(
                                source.examples().stream()
                                        .map(example -> requireNonNull(
                                                recorded.get(example.heading().name()))),
                                source.written().stream().map(PactSource.Written::interaction))
                        .toList());
    }
}
