package dev.chartermcp.serve;

import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Catalogues with their chosen tools alone.
 *
 * @param skipped the reason for each catalogue that is left out
 */
record ChosenTools(List<CatalogueContract> catalogues, Map<String, String> skipped) {
    /** A pattern need match in only one of the catalogues. */
    static ChosenTools of(List<CatalogueContract> whole, Choice choice) {
        Predicate<Candidate> wanted = choice.among(whole.stream()
                .flatMap(catalogue -> catalogue.tools().stream().map(tool -> Candidate.of(catalogue, tool)))
                .toList());
        ChosenTools chosen = new ChosenTools(new ArrayList<>(), new TreeMap<>());
        for (CatalogueContract catalogue : whole) {
            List<ToolContract> tools = catalogue.tools().stream()
                    .filter(tool -> wanted.test(Candidate.of(catalogue, tool)))
                    .toList();
            if (tools.isEmpty()) {
                chosen.skipped.put(catalogue.name(), "None of its tools is chosen.");
            } else {
                chosen.catalogues.add(new CatalogueContract(
                        catalogue.folder(),
                        catalogue.source(),
                        catalogue.manifest(),
                        tools,
                        catalogue.nodes(),
                        catalogue.operations(),
                        catalogue.shapes(),
                        catalogue.features(),
                        catalogue.references()));
            }
        }
        return chosen;
    }
}
