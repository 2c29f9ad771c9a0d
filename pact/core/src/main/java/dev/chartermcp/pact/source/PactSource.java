package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.spi.contract.Catalogue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that one catalogue's pact is made from. It has been checked, and nothing has been recorded yet.
 *
 * @param examples those of the bound tools
 */
public record PactSource(
        CatalogueContract contract,
        Catalogue catalogue,
        Preamble preamble,
        List<Example> examples,
        List<Written> written) {
    /** A hand-written interaction, as it was written and as the pact has it. */
    public record Written(Interaction text, PactInteraction interaction) {}

    /**
     * Reads the hand-written {@code folders}, or throws a {@link MisuseException} with every finding.
     *
     * @param contract must have passed lint
     */
    public static PactSource of(CatalogueContract contract, List<Path> folders) {
        var findings = new Findings();
        Preamble preamble = Preamble.NONE;
        List<PactFolder.Entry> entries = new ArrayList<>();
        for (Path folder : folders) {
            PactFolder read = PactFolder.read(folder, findings);
            preamble = preamble.and(read.preamble());
            entries.addAll(read.entries());
            checkFeatures(contract, preamble, Location.startOf(folder.resolve("pact.yaml")), findings);
        }
        Catalogue catalogue = ResolvedCatalogue.of(contract);
        List<Example> examples = Example.allOf(contract, preamble);
        List<Written> written = new WrittenInteractions(catalogue, preamble, findings).of(entries);

        Set<String> names = new HashSet<>();
        examples.forEach(example -> names.add(example.heading().name()));
        entries.stream()
                .filter(entry -> !names.add(entry.interaction().name()))
                .forEach(entry -> findings.add(
                        entry.at(),
                        Rule.DUPLICATE_NAME,
                        "Another interaction is called \"%s\"."
                                .formatted(entry.interaction().name()),
                        "Rename one."));
        findings.refuseIfAny("");
        return new PactSource(contract, catalogue, preamble, examples, written);
    }

    /** Whether {@code folder} has hand-written files of its own. */
    public static boolean hasFiles(Path folder) {
        return !PactFolder.filesIn(folder).isEmpty();
    }

    public List<PactInteraction.Heading> headings() {
        return Stream.concat(
                        examples.stream().map(Example::heading),
                        written.stream().map(one -> one.interaction().heading()))
                .toList();
    }

    public Optional<Written> named(String name) {
        return written.stream().filter(one -> one.text().name().equals(name)).findFirst();
    }

    /** What stands for each value until a state gives its own. */
    public Placeholders placeholders() {
        return placeholdersOf(preamble);
    }

    static Placeholders placeholdersOf(Preamble preamble) {
        Map<String, String> examples =
                new HashMap<>(Map.of(StateUse.USER, "pact-user", StateUse.ORGANIZATION, "pact-org"));
        preamble.values().forEach((name, value) -> examples.put(name, value.example()));
        return new Placeholders(examples);
    }

    private static void checkFeatures(CatalogueContract contract, Preamble preamble, Location at, Findings findings) {
        List<String> bound = contract.tools().stream()
                .filter(ToolContract::isBound)
                .map(ToolContract::name)
                .toList();
        preamble.toolFeatures().forEach((tool, feature) -> {
            findings.requireKnown(at, "bound tool", tool, bound);
            findings.requireKnown(at, "feature", feature, preamble.features().keySet());
        });
    }
}
