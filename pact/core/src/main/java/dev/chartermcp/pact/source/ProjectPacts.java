package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The pacts of a project: one for each of its catalogues. */
public final class ProjectPacts {
    private ProjectPacts() {}

    /**
     * It throws a {@link MisuseException} with all that is wrong in either folder.
     *
     * @param written need not exist. It has a folder for each catalogue that has hand-written files
     */
    public static List<PactSource> in(Path contracts, Path written) {
        List<CatalogueContract> catalogues = linted(contracts);
        List<String> names = catalogues.stream().map(CatalogueContract::name).toList();
        for (Path entry : Folders.list(written)) {
            boolean isStray = Files.isDirectory(entry)
                    ? !names.contains(Folders.nameOf(entry))
                    : PactFolder.filesIn(written).contains(entry);
            if (isStray) {
                throw new MisuseException(
                        "%s belongs to no catalogue. Hand-written interactions go in a folder of %s called %s."
                                .formatted(entry, written, String.join(" or ", names)));
            }
        }
        return catalogues.stream()
                .map(catalogue -> PactSource.of(catalogue, List.of(written.resolve(catalogue.name()))))
                .toList();
    }

    /** The catalogues in {@code folder}, or a {@link MisuseException} with lint's findings. */
    public static List<CatalogueContract> linted(Path folder) {
        return Lint.of(CatalogueLoader.requireCatalogues(folder)).requireClean();
    }
}
