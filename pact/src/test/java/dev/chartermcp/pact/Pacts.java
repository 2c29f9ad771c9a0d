package dev.chartermcp.pact;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** The pact of every catalogue that has one. */
final class Pacts {

    static final List<PactSource> ALL = CatalogueSource.onClassPath(Pacts.class.getClassLoader()).catalogues().stream()
            .flatMap(catalogue -> PactSource.load(catalogue.name()).stream())
            .toList();

    static final PactSource IGNITIONRAG = PactSource.load("ignitionrag").orElseThrow();

    private Pacts() {}

    /** A container for each catalogue, of the tests that {@code tests} makes for each of its interactions. */
    static Stream<DynamicNode> forEachInteraction(BiFunction<PactSource, Interaction, Stream<DynamicTest>> tests) {
        return ALL.stream()
                .map(source -> dynamicContainer(
                        source.catalogue().name(),
                        source.interactions().stream().flatMap(interaction -> tests.apply(source, interaction))));
    }

    static Interaction named(PactSource source, String name) {
        return source.interactions().stream()
                .filter(interaction -> interaction.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no interaction named \"" + name + "\""));
    }
}
