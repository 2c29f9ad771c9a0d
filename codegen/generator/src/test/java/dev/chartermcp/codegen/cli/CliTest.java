package dev.chartermcp.codegen.cli;

import static dev.chartermcp.codegen.cli.Run.cli;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.output.GeneratedFiles;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.reference.Reference;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
    @TempDir
    Path root;

    private Path contracts;
    private Workspace library;

    @BeforeEach
    void createLibrary() {
        contracts = root.resolve("contracts");
        library = Workspace.library(contracts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --help | 0 | new-tool
            diff --help | 0 | released
            --version | 0 | charter-codegen
            lint @/contracts/library | 0 | No problems.
            check | 2 | Unmatched argument
            lint @/absent | 2 | is not a folder
            lint @/contracts/library/tools | 2 | no catalogue.yaml
            lint @/contracts --format xml | 2 | --format
            diff @/contracts @/contracts | 0 | No changes.
            diff nonsense @/contracts | 2 | is not a folder or an archive
            diff @/contracts/library/catalogue.yaml @/contracts | 2 | nor a jar or zip
            new-tool --catalogue @/contracts/library | 2 | NAME
            new-tool findBook --catalogue @/contracts/library | 2 | Try find_book.
            new-tool --operation getBook --catalogue @/contracts/library | 2 | already has
            new-tool --operation listBoks --catalogue @/contracts/library | 2 | Did you mean "listBooks"
            new-tool find_book --catalogue @/contracts/library | 2 | --handlers
            import @/contracts/library/backend.openapi.yaml --name library --out @/contracts | 2 | already exists
            import @/contracts/library/backend.openapi.yaml --name health --out @/contracts | 2 | --name must
            import @/contracts/library/backend.openapi.yaml --name Other --out @/contracts | 2 | --name must
            import @/contracts/library/backend.openapi.yaml --name other --out @/contracts/library/catalogue.yaml | 2 | could not run
            import @/contracts/library/catalogue.yaml --name other --out @/contracts | 2 | not Swagger 2.0 or OpenAPI 3.0
            """)
    void answersAndWritesNothing(String line, int code, String words) {
        List<Path> files = Folders.filesUnder(root).toList();
        Run run = cli(Stream.of(line.split(" ", -1))
                .map(word -> word.replace("@", root.toString()))
                .toArray());
        assertThat(code == 2 ? run.err() : run.out()).contains(words).doesNotContain("\tat ");
        assertThat(run.code()).isEqualTo(code);
        assertThat(Folders.filesUnder(root)).containsExactlyElementsOf(files);
    }

    @Test
    void lintPrintsFindingsAsJson() {
        library.edit("library/tools/get_book.json", "\"books\"", "\"boks\"");
        Run run = cli("lint", contracts, "--format", "json");
        assertThat(run.code()).isEqualTo(1);
        assertThat(Json.MAPPER.readTree(run.out()))
                .containsExactly(Json.object()
                        .put(
                                "file",
                                contracts.resolve("library/tools/get_book.json").toString())
                        .put("line", 5)
                        .put("column", 3)
                        .put("rule", "unknown-name")
                        .put("message", "There is no toolset \"boks\".")
                        .put("hint", "Did you mean \"books\"?"));
    }

    @Test
    void docsAreStaleUntilRefreshed() {
        assertThat(cli("docs", root).code()).isZero();
        assertThat(cli("docs", root, "--check").code()).isZero();

        library.edit("library/catalogue.yaml", "public", "guest");
        Run stale = cli("docs", root, "--check");
        assertThat(stale.code()).isEqualTo(1);
        assertThat(stale.out())
                .contains("tools-list.public.json", "tools-list.guest.json", Reference.REFRESH)
                .doesNotContain("tools-list.staff.json");

        new Workspace(root).write("docs/reference/notes.md", "Not generated.");
        cli("docs", root);
        assertThat(root.resolve("docs/reference/notes.md")).exists();
        assertThat(cli("docs", root, "--check").code()).isZero();
        assertThat(root.resolve("docs/reference/library/tools-list.public.json"))
                .doesNotExist();
    }

    @Test
    void diffReadsAPublishedArchive() throws IOException {
        Path jar = root.resolve("charter-contracts.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> file : GeneratedFiles.archive(
                            library.load(), new NpmPackage("library", "1.0.0", "MIT"))
                    .entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey().replaceFirst("^classes/", "")));
                zip.write(file.getValue());
            }
        }
        assertThat(cli("diff", jar, contracts)).isEqualTo(new Run(0, "No changes.\n", ""));
        library.edit("library/tools/lend_book.json", "30", "14");
        assertThat(cli("diff", jar, contracts))
                .isEqualTo(new Run(
                        1,
                        "BREAKING library tool lend_book, input days: maximum was 30 and is now 14. [changed-bound]\n1 breaking, 0 safe.\n",
                        ""));
    }

    @Test
    void aSettingThatTheCodeReadsMustBeDescribed() {
        Workspace project = new Workspace(root)
                .write("service/settings.yaml", "sections: {Loans: [[LOAN_DAYS, '7', How long.]]}")
                .write(
                        "service/embedded/library/src/main/java/Loans.java",
                        "variables.integer(\"LOAN_DAYS\"); variables.flag(\"LOAN_FEES\");");
        Run run = cli("docs", root);
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out()).contains("reads LOAN_FEES").doesNotContain("LOAN_DAYS");
        assertThat(project.text("docs/settings.md")).contains("| `LOAN_DAYS` | 7 | How long. |", "`LIBRARY_URL`");
    }
}
