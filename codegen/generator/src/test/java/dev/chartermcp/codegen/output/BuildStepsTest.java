package dev.chartermcp.codegen.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.spi.contract.CatalogueIndex;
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

    @Test
    void anotherPackageReplacesTheSources() throws Exception {
        Workspace.library(contracts);
        generate();
        steps().generate(new Packages("com.acme"), true);
        assertThat(Folders.filesUnder(build.resolve(GeneratedFiles.SOURCES)))
                .isNotEmpty()
                .allMatch(file -> file.startsWith(build.resolve(GeneratedFiles.SOURCES + "com/acme")));
    }

    @Test
    void generateAndArchiveLeaveEachOthersFilesAlone() throws Exception {
        Workspace.library(contracts);
        generate();
        steps().archive(new NpmPackage("@acme/contracts", "2.0.0", "MIT"));
        for (Path file : Folders.filesUnder(build).toList()) {
            Files.setLastModifiedTime(file, LONG_AGO);
        }
        generate();
        steps().archive(new NpmPackage("@acme/contracts", "2.0.0", "MIT"));
        assertThat(rewritten()).isEmpty();

        steps().archive(new NpmPackage("other", "2.0.0", "MIT"));
        assertThat(rewritten()).containsExactlyInAnyOrder("package.json", "archive.stamp");
        assertThat(new Workspace(build).json("npm/package.json").path("name").asString())
                .isEqualTo("other");
        assertThatThrownBy(() -> steps().archive(new NpmPackage("Not One", "2.0.0", "MIT")))
                .hasMessageContaining("npmName");
    }

    @Test
    void theProjectsSettingsAreOnThePageAndReserved() throws Exception {
        Workspace library =
                Workspace.library(contracts).write("own.yaml", "sections: {Loans: [[LOAN_DAYS, '7', How long.]]}");
        BuildSteps steps = new BuildSteps(contracts, contracts.resolve("own.yaml"), build, build.resolve("elsewhere"));
        Path page = build.resolve("elsewhere/" + CatalogueIndex.SETTINGS);
        steps.generate(Packages.CHARTER, true);
        assertThat(page)
                .content()
                .startsWith("# Settings")
                .contains("`LIBRARY_URL`", "`REDIS_URL`", "| `LOAN_DAYS` | 7 |")
                .doesNotContainIgnoringCase("miadi", "ignitionrag");
        steps.generate(Packages.CHARTER, false);
        assertThat(page).doesNotExist();

        library.edit("own.yaml", "LOAN_DAYS", "LIBRARY_URL");
        assertThatThrownBy(() -> steps.generate(Packages.CHARTER, false))
                .hasMessageContaining("LIBRARY_URL is one of the server's own settings");
    }

    @Test
    void aFolderWithoutContractsIsRefused() {
        assertThatThrownBy(this::generate).hasMessageContaining("There is no catalogue.yaml in");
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
