package dev.chartermcp.codegen.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.output.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandlerLocationTest {
    private static final String POM = """
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <groupId>com.acme</groupId>
              <properties><own.package>com.acme</own.package></properties>
              <build><plugins>
                <plugin><artifactId>other</artifactId><configuration><packageName>wrong</packageName></configuration></plugin>
                <plugin><artifactId>charter-maven-plugin</artifactId><configuration><packageName>%s</packageName></configuration></plugin>
              </plugins></build>
            </project>""";

    @TempDir
    Path root;

    private Workspace library;

    @BeforeEach
    void createProject() throws IOException {
        library = Workspace.library(root.resolve("contracts"));
        Files.createDirectories(root.resolve("src/main/java"));
    }

    @ParameterizedTest
    @ValueSource(strings = {" com.acme ", "${own.package}", "${project.groupId}"})
    void aUsersHandlerGoesInThePackageOfTheirPom(String written) throws IOException {
        Files.writeString(root.resolve("pom.xml"), POM.formatted(written));
        assertThat(newTool().code()).isZero();
        assertThat(root.resolve("src/main/java/com/acme/library/books/CountBooks.java"))
                .content()
                .contains("import com.acme.api.library.tools.CountBooksTool;");
    }

    @Test
    void theOptionNamesThePackageAndTheDraftCompiles() throws IOException {
        Files.writeString(root.resolve("pom.xml"), POM.formatted("${inherited}"));
        assertThat(newTool("--package", "org.shop").out())
                .contains("src/main/java/org/shop/library/books/CountBooks.java");
        Javac javac = Javac.compile(library, root.resolve("src"), new Packages("org.shop"));
        assertThat(javac.succeeded()).as(javac.messages()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${inherited} | --package
            '' | --package
            <unclosed> | cannot be read
            ../up | cannot be the package name
            """)
    void nothingIsWrittenWithoutAPackage(String written, String words) throws IOException {
        Files.writeString(root.resolve("pom.xml"), POM.formatted(written));
        Run run = newTool();
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(words);
        assertThat(root.resolve("contracts/library/tools/count_books.json")).doesNotExist();
    }

    @Test
    void inChartersRepositoryItGoesInTheServer() throws IOException {
        Path server = Files.createDirectories(root.resolve("service/server/src/main/java"));
        Files.writeString(root.resolve("pom.xml"), POM.formatted("dev.chartermcp"));
        assertThat(newTool().code()).isZero();
        assertThat(server.resolve("dev/chartermcp/server/library/books/CountBooks.java"))
                .content()
                .contains("import dev.chartermcp.api.library.tools.CountBooksTool;");
    }

    private Run newTool(String... options) {
        return Run.cli(Stream.concat(
                        Stream.of("new-tool", "count_books", "--catalogue", root.resolve("contracts/library")),
                        Stream.of(options))
                .toArray());
    }
}
