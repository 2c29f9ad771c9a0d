package dev.chartermcp.codegen.handlers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandlerIndexTest {
    private static final String TOOL = "acme.LendTool";

    @TempDir
    Path root;

    /** A dependency with the tool interfaces, as the generator leaves one. */
    @BeforeEach
    void compileTheApi() throws IOException {
        compile("api", "interface LendTool {} interface ReturnTool {}");
        new Workspace(root).write("api/" + CatalogueIndex.CATALOGUES, """
                {"library": {"lend": "acme.LendTool", "return": "acme.ReturnTool"}}""");
    }

    @Test
    void findsEveryConcreteClassHoweverItImplementsATool() throws IOException {
        compile("base", "abstract class Base implements LendTool {}");
        compile("app", """
                class Direct implements LendTool, ReturnTool { static { if (true) throw new Error(); } }
                class Derived extends Base {}
                interface Narrower extends LendTool {}
                abstract class Half implements Narrower {}
                class Outer {
                    static class Nested extends Half {}
                    class Inner implements LendTool {}
                    LendTool anonymous = new LendTool() {};
                }""");
        index("app", "base").write(true);
        assertThat(new Workspace(root).json("app/" + CatalogueIndex.HANDLERS))
                .isEqualTo(Json.MAPPER.valueToTree(Map.of(
                        TOOL,
                        List.of("acme.Derived", "acme.Direct", "acme.Outer$Nested"),
                        "acme.ReturnTool",
                        List.of("acme.Direct"))));
    }

    @Test
    void namesEveryToolWithoutAClassAndWhatToImplement() {
        assertThatThrownBy(() -> index("app").write(false))
                .isInstanceOf(MisuseException.class)
                .hasMessageContainingAll(
                        "The tool lend of library has no handler", TOOL, "The tool return", "acme.ReturnTool");
    }

    @Test
    void aDependencysIndexCountsButAnEarlierBuildsDoesNot() throws IOException {
        compile("base", "class Lend implements LendTool {}");
        index("base").write(true);
        compile("app", "class Return implements ReturnTool {}");
        index("app", "base").write(false);
        assertThat(new Workspace(root).json("app/" + CatalogueIndex.HANDLERS).propertyNames())
                .containsExactly("acme.ReturnTool");

        Files.delete(root.resolve("app/acme/Return.class"));
        assertThatThrownBy(() -> index("app", "base").write(false))
                .hasMessageContaining("The tool return")
                .hasMessageNotContaining("The tool lend");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | '' | false
            '' | @Deprecated | false
            @Primary | @Primary | false
            @Fallback | @Fallback | false
            '' | @Primary | true
            @Fallback | '' | true
            '' | @Profile("test") | true
            @Profile("a") | @Profile("b") | true
            """)
    void severalClassesNeedAWayToChoose(String inDependency, String here, boolean accepted) throws IOException {
        compile("base", inDependency + " class First implements LendTool {} class Return implements ReturnTool {}");
        index("base").write(true);
        compile("app", here + " class Second implements LendTool {}");
        if (accepted) {
            index("app", "base").write(false);
            assertThat(root.resolve("app/" + CatalogueIndex.HANDLERS)).content().contains("acme.Second");
        } else {
            assertThatThrownBy(() -> index("app", "base").write(false))
                    .hasMessageContaining("has several handlers: acme.First, acme.Second");
        }
    }

    private HandlerIndex index(String module, String... dependencies) {
        return new HandlerIndex(root.resolve(module), classPath(dependencies));
    }

    private List<Path> classPath(String... modules) {
        Stream<Path> libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.contains("springframework"))
                .map(Path::of);
        return Stream.concat(Stream.concat(Stream.of("api"), Stream.of(modules)).map(root::resolve), libraries)
                .toList();
    }

    private void compile(String module, String source) throws IOException {
        Path file = Files.writeString(
                root.resolve("Source.java"),
                "package acme; import org.springframework.context.annotation.*; " + source);
        String classPath =
                classPath("base").stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                classPath,
                                "-d",
                                root.resolve(module).toString(),
                                file.toString()))
                .isZero();
    }
}
