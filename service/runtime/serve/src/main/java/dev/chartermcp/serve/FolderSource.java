package dev.chartermcp.serve;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A catalogue's folder, or a folder of them. */
record FolderSource(Path folder, Choice choice) implements ContractSource {
    @Override
    public Reading read() {
        Lint lint = Lint.of(CatalogueLoader.requireCatalogues(folder));
        if (choice.isAll() || !lint.isClean()) {
            return Reading.of(lint, Map.of(), List.of(), null);
        }
        ChosenTools chosen = ChosenTools.of(lint.catalogues(), choice);
        return Reading.of(new Lint(chosen.catalogues(), List.of()), chosen.skipped(), List.of(), null);
    }

    @Override
    public Stream<Path> files() {
        return CatalogueLoader.foldersIn(folder).stream().flatMap(Folders::filesUnder);
    }
}
