package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.java.DtoSet;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.util.stream.Stream;

/** Checks that different things get different Java names. */
final class JavaNames {
    private JavaNames() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        Stream.of(DtoSet.ofTools(catalogue), DtoSet.ofBackend(catalogue), DtoSet.ofNodes(catalogue.nodes()))
                .flatMap(dtos -> dtos.clashes().stream())
                .forEach(clash -> findings.add(
                        clash.second().at(),
                        Rule.JAVA_NAME,
                        "This object and a different one at %s would both be the class %s."
                                .formatted(clash.first().at(), clash.className()),
                        "Move one into a file in shapes/, under another name."));
    }
}
