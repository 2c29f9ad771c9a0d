package dev.chartermcp.codegen.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.cli.Run;
import dev.chartermcp.codegen.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps service/example what init writes, with a fuller handler. */
class ExampleTest {
    private static final Workspace CHECKOUT =
            new Workspace(Path.of(System.getProperty("charter.contracts")).getParent());
    private static final Workspace EXAMPLE = new Workspace(CHECKOUT.root().resolve("service/example"));
    private static final Pattern PROFILES = Pattern.compile("(?s)\n  <profiles>.*</profiles>\n");

    private static Workspace fresh;

    @BeforeAll
    static void init(@TempDir Path folder) {
        Path description = EXAMPLE.root().resolve("contracts/library/backend.openapi.yaml");
        var run =
                Run.cli("init", folder, "--package", "com.example.library", "--from", description, "--name", "library");
        assertThat(run.code()).as(run.toString()).isZero();
        fresh = new Workspace(folder);
    }

    @Test
    void itsPomOnlyAddsProfiles() {
        assertThat(PROFILES.matcher(EXAMPLE.text("pom.xml")).replaceFirst("")).isEqualTo(fresh.text("pom.xml"));
    }

    @Test
    void thoseUseTheToolsOfTheRestOfTheBuild() {
        String profiles = PROFILES.matcher(EXAMPLE.text("pom.xml"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        List<String> versions = Pattern.compile("<version>.*</version>")
                .matcher(profiles)
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(versions).isNotEmpty();
        assertThat(CHECKOUT.text("pom.xml")).contains(versions);
    }

    @Test
    void itHasTheSameFilesButTheCheckoutsMetaSchemas() {
        assertThat(filesOf(EXAMPLE)).containsAll(filesOf(fresh));
        for (String same : List.of(
                ".gitignore",
                ".github/workflows/contracts.yml",
                ".github/maven-settings.xml",
                "src/test/java/com/example/library/PactTest.java",
                "src/main/resources/application.yaml",
                "src/main/java/com/example/library/Application.java",
                "src/main/java/com/example/library/Greeter.java")) {
            assertThat(EXAMPLE.text(same)).as(same).isEqualTo(fresh.text(same));
        }
    }

    private static List<Path> filesOf(Workspace project) {
        return Folders.filesUnder(project.root())
                .map(project.root()::relativize)
                .filter(file -> !file.startsWith("contracts/meta"))
                .toList();
    }
}
