package dev.chartermcp.serve;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import dev.chartermcp.spi.contract.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a source.
 *
 * @param catalogues with their bound tools alone; none if lint has found anything
 * @param server what a description says of its backend
 */
record Reading(
        Lint lint,
        List<Catalogue> catalogues,
        List<SourceStatus.Omission> omissions,
        List<String> notes,
        @Nullable DescribedServer server) {
    private static final String NEEDS_A_HANDLER = "It needs a handler, which is Java. \"init\", in charter-codegen.jar,"
            + " writes a project that can hold this catalogue and its handlers.";

    /** {@code skipped} has the reason for each operation that has no tool. */
    static Reading of(Lint lint, Map<String, String> skipped, List<String> notes, @Nullable DescribedServer server) {
        List<SourceStatus.Omission> omissions = new ArrayList<>();
        skipped.forEach((operation, reason) -> omissions.add(new SourceStatus.Omission(operation, reason)));
        List<Catalogue> catalogues = new ArrayList<>();
        for (CatalogueContract contract : lint.isClean() ? lint.catalogues() : List.<CatalogueContract>of()) {
            Catalogue whole = ResolvedCatalogue.of(contract);
            Map<Boolean, List<Tool>> bound =
                    whole.tools().stream().collect(Collectors.partitioningBy(tool -> tool.binding() != null));
            catalogues.add(whole.withTools(requireNonNull(bound.get(true))));
            requireNonNull(bound.get(false))
                    .forEach(tool -> omissions.add(
                            new SourceStatus.Omission(whole.name() + "/" + tool.name(), NEEDS_A_HANDLER)));
        }
        catalogues.sort(CatalogueSource.ORDER);
        return new Reading(lint, List.copyOf(catalogues), List.copyOf(omissions), notes, server);
    }
}
