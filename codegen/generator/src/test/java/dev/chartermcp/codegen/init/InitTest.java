package dev.chartermcp.codegen.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.cli.Run;
import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.lint.SizeBudget;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What init writes and refuses. The acceptance suite builds and runs such a project. */
class InitTest {
    private static final String TEST = "src/test/java/com/acme/ToolsTest.java";
    private static final String PING = operation("/ping", "get", "ping", "{type: object}");

    @TempDir
    Path temporary;

    @Test
    void writesAProjectWithTheBuildsVersions() {
        Workspace project = project("notes", "Notes", PING);

        assertThat(catalogueOf(project).tools())
                .extracting(ToolContract::name)
                .containsExactlyInAnyOrder("ping", "greet");
        assertThat(project.root().resolve("contracts/meta/tool.schema.json")).isRegularFile();
        assertThat(project.text("pom.xml"))
                .containsPattern("<charter.version>\\d")
                .containsPattern("starter-parent</artifactId>\\s+<version>\\d")
                .containsPattern("generator-maven-plugin</artifactId>\\s+<version>\\d");
        assertThat(project.text("README.md")).contains("NOTES_URL", "target/notes.jar", "/mcp/notes");
    }

    @ParameterizedTest
    @CsvSource({"class, class_", "my-api, myapi"})
    void theCataloguesNameNeedNotBeJava(String name, String segment) {
        assertThat(project(name, "API", PING).text(TEST)).contains("import com.acme.api." + segment + ".tools.");
    }

    @Test
    void theSampleToolTakesAFreeName() {
        Workspace project = project(
                "notes",
                "Notes",
                operation("/a", "get", "greet", "{type: object}")
                        + operation("/b", "get", "greet_2", "{type: object}"));

        assertThat(catalogueOf(project).unboundTools())
                .extracting(ToolContract::name)
                .containsExactly("greet3");
        assertThat(project.text("src/main/java/com/acme/GreetHandler.java")).contains("implements Greet3Tool");
    }

    @Test
    void theDescriptionsWordsStayText() {
        String reply = "{type: object, required: [a], properties: {a: {const: '\"\"\"\\u000a{{name}}'}}}";
        Workspace project = project("notes", "<b>${user.home} @x@ */", operation("/a", "get", "ping", reply));

        assertThat(project.text("pom.xml")
                        + project.text("src/main/resources/application.yaml")
                        + project.text(".github/workflows/contracts.yml"))
                .doesNotContain("user.home");
        assertThat(project.text("README.md")).contains("\\<b>${user.home} @x@ \\*/");
        assertThat(project.text(TEST)).contains("{\"a\":\"\\\\\"\\\\\"\\\\\"\\\\\\\\u000a{{name}}\"}");
    }

    @Test
    void theTestCallsAWriteIfThereIsNoRead() {
        String reply = "{type: array, items: {type: integer, minimum: 7}}";

        assertThat(project("notes", "Notes", operation("/a", "post", "send", reply))
                        .text(TEST))
                .contains("backend.on(\"send\").reply(", "[7]\n", "{\"items\":[7]}", "\"POST\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: object, required: [success], properties: {success: {const: false}, error: {type: string}}}
            {type: object, required: [access_token], properties: {access_token: {type: string}}}
            """)
    void theTestIsOfARefusalIfNoReplyWouldArriveWhole(String reply) {
        assertThat(project("notes", "Notes", operation("/a", "post", "send", reply))
                        .text(TEST))
                .contains("reply(403)", "FORBIDDEN");
    }

    @Test
    void theBudgetIsWaivedIfOnlyTheSampleToolExceedsIt() {
        String paths = IntStream.range(0, 40)
                .mapToObj(n -> operation("/p" + n, "get", "read" + n, "{type: object}")
                        .replace("responses:", "summary: a, responses:"))
                .collect(Collectors.joining());
        CatalogueContract small = catalogueOf(project("small", "API", paths));
        // Half of the sample tool's size over the budget.
        int room = 40 * 1024 + 150 - SizeBudget.bytes(small, Catalogue.NO_MODE);

        Workspace project = project("large", "API", paths.replace("summary: a", "summary: a" + "a".repeat(room / 40)));

        assertThat(project.text("contracts/large/catalogue.yaml")).contains("Exceeded by greet");
        assertThat(catalogueOf(project).tools()).hasSize(41);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.acme.class | notes | --package must be like
            com.my-firm    | notes | --package must be like
            java.notes     | notes | overlaps java
            dev            | notes | overlaps dev.chartermcp
            com.acme       | Notes | --name must be
            com.acme       | ../up | --name must be
            com.acme       | redis | REDIS_URL
            """)
    void refusesABadPackageOrName(String javaPackage, String name, String message) {
        var run = init(temporary.resolve("new/project"), javaPackage, name, "Notes", PING);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(temporary.resolve("new")).doesNotExist();
    }

    @Test
    void refusesADescriptionWithoutATool() {
        var run = init(temporary.resolve("new"), "com.acme", "notes", "Notes", "  {}");

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out()).contains("No operation can be made a tool", "No project was written");
        assertThat(temporary.resolve("new")).doesNotExist();
    }

    @Test
    void takesAFolderWithOnlyGitAndNoOther() {
        Workspace folder = new Workspace(temporary.resolve("clone")).write(".git/HEAD", "main");

        assertThat(init(folder.root(), "com.acme", "notes", "Notes", "  {}").code())
                .isEqualTo(1);
        assertThat(init(folder.root(), "com.acme", "notes", "Notes", PING).code())
                .isZero();
        var again = init(folder.root(), "com.acme", "other", "Notes", PING);

        assertThat(again.err()).contains("is not empty");
        assertThat(folder.text(".git/HEAD")).isEqualTo("main");
        assertThat(folder.text("pom.xml")).contains("<artifactId>notes<");
    }

    @Test
    void refusesAFileAndAPathThatLeadsBackToAFullFolder() throws IOException {
        Path file = Files.writeString(temporary.resolve("file"), "mine");

        assertThat(init(file, "com.acme", "notes", "Notes", PING).err()).contains("is not a folder");
        assertThat(init(temporary.resolve("new/.."), "com.acme", "notes", "Notes", PING)
                        .err())
                .contains("does not exist");
        assertThat(file).hasContent("mine");
    }

    private static String operation(String path, String method, String id, String reply) {
        return "  %s: {%s: {operationId: %s, responses: {200: {description: OK, content: {application/json: {schema: %s}}}}}}\n"
                .formatted(path, method, id, reply);
    }

    private Workspace project(String name, String title, String paths) {
        var run = init(temporary.resolve(name), "com.acme", name, title, paths);
        assertThat(run.code()).as(run.toString()).isZero();
        return new Workspace(temporary.resolve(name));
    }

    private Run init(Path folder, String javaPackage, String name, String title, String paths) {
        new Workspace(temporary)
                .write(
                        "api.yaml",
                        "openapi: 3.1.0\ninfo: {title: '%s', version: '1'}\npaths:\n%s".formatted(title, paths));
        return Run.cli(
                "init", folder, "--package", javaPackage, "--from", temporary.resolve("api.yaml"), "--name", name);
    }

    private static CatalogueContract catalogueOf(Workspace project) {
        Lint lint = Lint.of(project.root().resolve("contracts"));
        assertThat(lint.diagnostics()).isEmpty();
        return lint.catalogues().get(0);
    }
}
