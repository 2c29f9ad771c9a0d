package dev.chartermcp.codegen.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MojosTest {
    @TempDir
    Path root;

    private final MavenProject project = new MavenProject();
    private Workspace library;

    @BeforeEach
    void createProject() {
        library = Workspace.library(root.resolve("contracts"));
        project.setFile(root.resolve("pom.xml").toFile());
        project.setArtifactId("Shelves");
        project.setVersion("2.0.0");
        project.getBuild().setDirectory(root.resolve("target").toString());
        project.getBuild().setOutputDirectory(root.resolve("target/classes").toString());
    }

    @Test
    void generateNeedsAPackageAndAddsItsSources() throws Exception {
        GenerateMojo generate = configured(new GenerateMojo());
        assertThatThrownBy(generate::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("<packageName>");
        generate.packageName = "com.my-firm";
        assertThatThrownBy(generate::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("com.my-firm");
        assertThat(root.resolve("target")).doesNotExist();

        generate.packageName = "com.acme";
        generate.execute();
        assertThat(Path.of(project.getCompileSourceRoots().get(0), "com/acme/api/library/tools/LendBookTool.java"))
                .exists();

        HandlersMojo handlers = new HandlersMojo();
        handlers.project = project;
        assertThatThrownBy(handlers::execute)
                .hasMessageContaining("implements com.acme.api.library.tools.LendBookTool");
    }

    @Test
    void lintFailsWithTheFindings() throws Exception {
        configured(new LintMojo()).execute();
        library.edit("library/tools/get_book.json", "getBook", "getBok");
        assertThatThrownBy(configured(new LintMojo())::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("get_book.json:7:15");
    }

    @Test
    void theNpmPackageIsNamedAfterTheArtifactAndGrantsNoLicence() throws Exception {
        configured(new ArchiveMojo()).execute();
        assertThat(root.resolve("target/npm/package.json"))
                .content()
                .contains("\"shelves-contracts\"", "\"2.0.0\"", "UNLICENSED");
    }

    @Test
    void diffFailsOnlyOnABreak() throws Exception {
        Workspace.library(root.resolve("old"));
        DiffMojo diff = configured(new DiffMojo());
        diff.against = "old";
        library.edit("library/tools/lend_book.json", "30", "60");
        diff.execute();
        library.edit("library/tools/lend_book.json", "60", "14");
        assertThatThrownBy(diff::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContaining("maximum was 30 and is now 14");
    }

    private <T extends ContractsMojo> T configured(T mojo) {
        mojo.project = project;
        mojo.contracts = library.root().toFile();
        return mojo;
    }
}
