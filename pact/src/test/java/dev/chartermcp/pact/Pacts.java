package dev.chartermcp.pact;

import dev.chartermcp.pact.model.Pact;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.ProjectPacts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pact of every built-in catalogue that has one. */
final class Pacts {
    static final Path CONTRACTS = Path.of("../contracts");
    static final Path WRITTEN = Path.of("src/main/resources/pacts");

    static final List<PactSource> ALL = ProjectPacts.in(CONTRACTS, WRITTEN).stream()
            .filter(source ->
                    Files.isDirectory(WRITTEN.resolve(source.catalogue().name())))
            .toList();

    static final PactSource IGNITIONRAG = ALL.stream()
            .filter(source -> source.catalogue().name().equals("ignitionrag"))
            .findFirst()
            .orElseThrow();

    private static final Map<String, Pact> RECORDED = new HashMap<>();

    private Pacts() {}

    /** As the kit records it. */
    static Pact recorded(PactSource source) {
        return RECORDED.computeIfAbsent(source.catalogue().name(), name -> {
            try {
                return Recorder.record(source);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    static PactInteraction named(Pact pact, String name) {
        return pact.interactions().stream()
                .filter(interaction -> interaction.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no interaction named \"" + name + "\""));
    }
}
