package dev.chartermcp.serve;

import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A catalogue's folder, or a folder of them. */
record FolderSource(Path folder) implements ContractSource {
    @Override
    public Reading read() {
        return Reading.of(Lint.of(CatalogueLoader.requireCatalogues(folder)), Map.of(), List.of(), null);
    }

    @Override
    public Stream<Path> files() {
        return CatalogueLoader.foldersIn(folder).stream().flatMap(Folders::filesUnder);
    }
}
