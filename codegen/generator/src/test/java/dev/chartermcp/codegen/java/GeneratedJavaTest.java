package dev.chartermcp.codegen.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.output.GeneratedFiles;
import dev.chartermcp.codegen.output.Javac;
import dev.chartermcp.codegen.publish.NpmPackage;
import dev.chartermcp.codegen.settings.ServerSettings;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterOperation;
import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.expression.StandardBeanExpressionResolver;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class GeneratedJavaTest {

    @TempDir
    Path contracts;

    @TempDir
    Path build;

    @Test
    void matchesTheGoldenFile() throws IOException {
        Workspace.assertGolden("golden/library-java.txt", generated(Workspace.library(contracts)));
    }

    @Test
    void doesNotDependOnWhereOrInWhatOrderTheFilesWereWritten() throws IOException {
        Workspace first = Workspace.library(contracts);
        Workspace second = new Workspace(build.resolve("elsewhere"));
        Folders.filesUnder(contracts)
                .sorted(Comparator.reverseOrder())
                .map(file -> contracts.relativize(file).toString())
                .forEach(path -> second.write(path, first.text(path)));
        assertThat(GeneratedFiles.api(second.load(), Packages.CHARTER, ServerSettings.RUNTIME, "1"))
                .containsExactlyEntriesOf(
                        GeneratedFiles.api(first.load(), Packages.CHARTER, ServerSettings.RUNTIME, "1"));
        assertThat(GeneratedFiles.archive(second.load(), new NpmPackage("a", "1.0.0", "MIT")))
                .containsExactlyEntriesOf(GeneratedFiles.archive(first.load(), new NpmPackage("a", "1.0.0", "MIT")));
    }

    @Test
    void keepsNullAbsentAndUnknownFieldsApartThroughAReadAMappingAndAWrite() throws Exception {
        new Workspace(build).add("handlers.txt");
        try (URLClassLoader classes =
                Javac.compile(Workspace.library(contracts), build).loader()) {
            Class<?> stored = classes.loadClass("dev.chartermcp.api.library.model.Book");
            Object mapper = classes.loadClass("dev.chartermcp.server.library.books.BooksImpl")
                    .getConstructor()
                    .newInstance();
            for (String json : List.of(
                    "{\"title\":\"a\"}", "{\"title\":\"a\",\"shelf\":null}", "{\"title\":\"a\",\"shelf\":\"b\"}")) {
                Object book = Json.MAPPER.readValue(json, stored);
                assertThat(Json.MAPPER.writeValueAsString(book)).isEqualTo(json);
                assertThat(Json.MAPPER.writeValueAsString(
                                mapper.getClass().getMethod("shown", stored).invoke(mapper, book)))
                        .isEqualTo(json);
            }
            String newer = "{\"title\":\"a\",\"pin\":\"s3cret\",\"added\":{\"deep\":[1.50,null]},\"empty\":null}";
            assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(newer, stored)))
                    .isEqualTo(newer);
            assertThat(Json.MAPPER.readValue(newer, stored).toString())
                    .contains("title=a")
                    .doesNotContain("s3cret", "deep");

            assertThat(CatalogueIndex.toolInterfaces(classes))
                    .isEqualTo(Map.of("library", Map.of("lend_book", "dev.chartermcp.api.library.tools.LendBookTool")));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            an argument is renamed | "days": {"type" | "weeks": {"type" | getDays
            a result field is retyped | "book": { | "book": {"type": "string"}, "copy": { | LendBook.java
            a mapping's target gains a field | {"$ref": "../shapes/Book.json"} | {"$ref": "../Book.json"} | Unmapped target property: "isbn"
            """)
    void theBuildFailsWhen(String change, String old, String replacement, String complaint) throws IOException {
        Workspace library = Workspace.library(contracts)
                .write(
                        "library/Book.json",
                        "{\"allOf\": [{\"$ref\": \"shapes/Book.json\"}, {\"properties\": {\"isbn\": {\"type\": \"string\"}}}]}")
                .edit("library/tools/lend_book.json", "{\"days\": 7}", "{}")
                .edit("library/tools/lend_book.json", old, replacement);
        new Workspace(build).add("handlers.txt");
        Javac javac = Javac.compile(library, build);
        assertThat(javac.succeeded()).as(change).isFalse();
        assertThat(javac.messages()).contains(complaint);
    }

    @Test
    void awkwardNamesCompileAndKeepTheirValues() throws Exception {
        Workspace awkward = new Workspace(contracts).add("awkward.txt");
        ObjectNode value = Json.object();
        awkward.json("native/shapes/List.json")
                .path("properties")
                .propertyNames()
                .forEach(name -> value.put(name, "of " + name));
        try (URLClassLoader classes = Javac.compile(awkward, build).loader()) {
            Class<?> type = classes.loadClass("dev.chartermcp.api.native_.model.ListModel");
            Object read = Json.MAPPER.treeToValue(value, type);
            assertThat(Json.MAPPER.<JsonNode>valueToTree(read)).isEqualTo(value);
            assertThat(read)
                    .isEqualTo(Json.MAPPER.treeToValue(value, type))
                    .isNotEqualTo(Json.MAPPER.treeToValue(value.deepCopy().put("other", "x"), type));
            assertThat(type.getMethod("otherFields").invoke(read)).isEqualTo(Map.of());
            assertThat(type.getMethod("getNodeId").invoke(read)).isEqualTo("of nodeId");
            assertThat(type.getMethod("getNodeId2").invoke(read)).isEqualTo("of node_id");

            String name = "q\"\\u0022\n*/ {{x}} ${y} #{7*7}";
            Method client = method(classes, "client.DefaultClient", "sayU0022");
            assertThat(client.getAnnotation(CharterOperation.class).value()).isEqualTo("say \"\\u0022");
            assertThat(client.getParameters()[1]
                            .getAnnotation(RequestParam.class)
                            .name())
                    .isEqualTo(name);
            assertThat(method(classes, "client.DefaultClient", "sayU0022AsResponse2")
                            .getGenericReturnType()
                            .getTypeName())
                    .contains("CharterFile");

            // Spring evaluates what a controller's annotations hold.
            var beans = new DefaultListableBeanFactory();
            beans.addEmbeddedValueResolver(new StandardEnvironment()::resolveRequiredPlaceholders);
            beans.setBeanExpressionResolver(new StandardBeanExpressionResolver());
            Method server = method(classes, "server.DefaultApi", "sayU0022");
            assertThat(new EmbeddedValueResolver(beans)
                            .resolveStringValue(server.getParameters()[0]
                                    .getAnnotation(RequestParam.class)
                                    .name()))
                    .isEqualTo(name);
            assertThat(server.getAnnotation(RequestMapping.class).params()).containsExactly("list=1", "x");
        }
    }

    private static Method method(ClassLoader classes, String type, String name) throws ClassNotFoundException {
        return Stream.of(classes.loadClass("dev.chartermcp.api.native_." + type).getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String generated(Workspace library) throws IOException {
        Javac.generate(library, build, Packages.CHARTER);
        SortedMap<String, String> sources = new TreeMap<>();
        for (Path file : Folders.filesUnder(build)
                .filter(path -> path.toString().endsWith(".java"))
                .toList()) {
            sources.put(file.toString().replaceFirst(".*/(dev/chartermcp/)", "$1"), Files.readString(file));
        }
        StringBuilder all = new StringBuilder();
        sources.forEach((path, text) -> all.append("--- " + path + "\n" + text));
        return all.toString();
    }
}
