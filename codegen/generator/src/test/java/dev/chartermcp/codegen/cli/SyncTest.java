package dev.chartermcp.codegen.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncTest {
    @TempDir
    Path folder;

    @Test
    void aProjectRemembersItsChoiceAndCanBeSynced() {
        Workspace files = new Workspace(folder).write("api.yaml", describing(2, "Reads"));
        Path api = folder.resolve("api.yaml");
        Path catalogue = folder.resolve("app/contracts/shop");
        assertThat(Run.cli(
                                "init",
                                folder.resolve("app"),
                                "--package=com.acme",
                                "--name=shop",
                                "--from",
                                api,
                                "--exclude",
                                "GET /p1")
                        .code())
                .isZero();
        assertThat(Run.cli("sync", catalogue, api, "--check").code()).isZero();

        files.write("api.yaml", describing(3, "Reads"));

        assertThat(Run.cli("sync", catalogue, api, "--check").code()).isEqualTo(1);
        assertThat(Run.cli("sync", catalogue, api).code()).isZero();
        assertThat(catalogue.resolve("tools").toFile().list())
                .containsExactlyInAnyOrder("greet.json", "read0.json", "read2.json");
    }

    @Test
    void anImportPastTheBudgetIsSearchedAndAPatternMustMatch() {
        Workspace files = new Workspace(folder).write("api.yaml", describing(45, "word ".repeat(200)));
        Path api = folder.resolve("api.yaml");

        assertThat(Run.cli("import", api, "--name=whole", "--out", folder).toString())
                .contains("listing: search");
        assertThat(files.text("whole/catalogue.yaml"))
                .contains("listing: search")
                .doesNotContain("waive");
        assertThat(Run.cli("import", api, "--name=few", "--out", folder, "--include=read1*")
                        .code())
                .isZero();
        assertThat(files.text("few/catalogue.yaml")).doesNotContain("listing");
        assertThat(Run.cli("import", api, "--name=none", "--out", folder, "--include=write*")
                        .code())
                .isEqualTo(2);
        assertThat(folder.resolve("none")).doesNotExist();
    }

    private static String describing(int operations, String summary) {
        return IntStream.range(0, operations)
                .mapToObj(n ->
                        "  /p%d: {get: {operationId: read%1$d, summary: %s, responses: {204: {description: OK}}}}\n"
                                .formatted(n, summary))
                .collect(Collectors.joining("", "openapi: 3.1.0\ninfo: {title: Shop, version: '1'}\npaths:\n", ""));
    }
}
