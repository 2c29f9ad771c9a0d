package dev.chartermcp.codegen.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.source.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildStepsTest {
    private static final FileTime LONG_AGO = FileTime.fromMillis(0);

    @TempDir
    Path contracts;

    @TempDir
    Path build;

    @Test
    void rewritesOnlyWhatChangedAndRemovesWhatIsGone() throws Exception {
        Workspace library = Workspace.library(contracts);
        generate();
        for (Path file : Folders.filesUnder(build).toList()) {
            Files.setLastModifiedTime(file, LONG_AGO);
        }
        generate();
        assertThat(rewritten()).isEmpty();

        library.edit("library/tools/get_book.json", "Reads a book.", "Reads one book.");
        Files.delete(contracts.resolve("library/tools/lend_book.json"));
        generate();
        assertThat(rewritten()).containsExactlyInAnyOrder("catalogue.json", "catalogues.json", "generate.stamp");
        assertThat(Folders.filesUnder(build).map(Folders::nameOf))
                .contains("Book.java")
                .noneMatch(name -> name.startsWith("LendBook"));
    }

    @Test
    void restoresAFileThatWasDeleted() throws Exception {
        Workspace.library(contracts);
        generate();
        Path catalogue = build.resolve("classes/META-INF/charter/library/catalogue.json");
        Files.delete(catalogue);
        generate();
        assertThat(catalogue).exists();
    }

    @Test
    void failsWithTheFindingsAndWritesNothing() {
        Workspace.library(contracts).edit("library/tools/get_book.json", "getBook", "getBok");
        assertThatThrownBy(this::generate).hasMessageContaining("get_book.json:7:15: unknown-name");
        assertThat(build).isEmptyDirectory();
    }

    private void generate() throws Exception {
        steps().generate(Packages.CHARTER, true);
    }

    private BuildSteps steps() {
        return new BuildSteps(contracts, null, build, build.resolve("classes"));
    }

    private List<String> rewritten() {
        return Folders.filesUnder(build)
                .filter(file -> file.toFile().lastModified() != 0)
                .map(Folders::nameOf)
                .toList();
    }
}
