package dev.chartermcp.codegen.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.common.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class LintTest {
    @TempDir
    Path contracts;

    static Stream<String> cases() {
        return Folders.list(Workspace.RESOURCES.resolve("lint")).stream()
                .filter(file -> file.toString().endsWith(".txt"))
                .map(Folders::stemOf);
    }

    /** Each case is laid over the clean library, and must give exactly the findings in the file beside it. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void findsExactly(String name) throws IOException {
        Workspace.library(contracts).add("lint/" + name + ".txt");
        Lint lint = Lint.of(contracts);
        assertThat(lint.isClean()).isFalse();
        Workspace.assertGolden(
                "lint/" + name + ".findings", lint.report().replace(contracts + File.separator, "") + "\n");
    }

    @Test
    @DisplayName("a description has at most 1,024 characters, and instructions 2,048")
    void lengths() {
        Workspace library = Workspace.library(contracts)
                .edit("library/tools/get_book.json", "Reads a book.", "a".repeat(1024))
                .edit("library/catalogue.yaml", "Lend books.", "b".repeat(2048));
        assertThat(rules()).isEmpty();
        library.edit("library/tools/get_book.json", "aaa", "aaaa").edit("library/catalogue.yaml", "bbb", "bbbb");
        assertThat(rules()).containsExactly(Rule.PORTABLE_LENGTH, Rule.PORTABLE_LENGTH);
    }

    @Test
    void twoCataloguesCannotShareAnEndpointOrASetting() {
        Workspace library = Workspace.library(contracts);
        library.write("annex/backend.openapi.yaml", "openapi: 3.1.0")
                .write(
                        "annex/catalogue.yaml",
                        library.text("library/catalogue.yaml")
                                .replace(
                                        "name: library",
                                        "name: annex\nendpoints: [library]\nbackend: {urlSetting: LIBRARY_URL}"));
        assertThat(rules()).containsExactly(Rule.DUPLICATE_NAME, Rule.DUPLICATE_NAME);
    }

    @Test
    void aLinkOutOfTheFolderIsNotRead() throws IOException {
        Workspace.library(contracts).write("outside.json", "{\"type\": \"string\"}");
        Files.createSymbolicLink(contracts.resolve("library/shapes/Linked.json"), contracts.resolve("outside.json"));
        assertThat(rules()).containsExactly(Rule.EXTERNAL_REF);
    }

    @Test
    void aLinkThatNothingRefersToIsNotPublishedEither() throws IOException {
        Workspace.library(contracts).write("outside.txt", "private");
        Files.createSymbolicLink(contracts.resolve("library/notes.txt"), contracts.resolve("outside.txt"));
        Files.createSymbolicLink(contracts.resolve("library/again"), contracts.resolve("library"));
        assertThat(rules()).containsExactly(Rule.EXTERNAL_REF);
    }

    @Test
    void aYamlSchemaMayStartWithTheSchemaInsideIt() {
        Workspace library = Workspace.library(contracts)
                .write("library/shapes/Tags.json", "{\"$ref\": \"../tags.yaml\"}")
                .write("library/tags.yaml", "items: {type: string}\ntype: array\n");
        assertThat(rules()).isEmpty();
        library.edit("library/tags.yaml", "string", "strng");
        assertThat(rules()).containsExactly(Rule.META_SCHEMA);
    }

    @Test
    void aCountBeyondSixtyFourBitsIsAFinding() {
        Workspace.library(contracts).edit("library/shapes/Book.json", "200", "1e30");
        assertThat(rules()).containsExactly(Rule.META_SCHEMA);
    }

    @Test
    void aShapeCannotBeNamedLikeTheInterfaceThatImportsIt() {
        Workspace library = Workspace.library(contracts);
        library.write("library/shapes/BooksClient.json", library.text("library/shapes/Book.json"));
        assertThat(rules()).containsExactly(Rule.JAVA_NAME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes/text.trim.json | length | {"type": "object", "description": "A.", "properties": {"key": {"type": "string", "x-secret": true}}}
            tools/lend_book.json | days   | {"type": "object", "required": ["a"], "properties": {"a": {"type": "string", "x-modes": ["staff"]}}}
            """)
    void aMarkIsCheckedAtAnyDepth(String file, String neighbour, String schema) {
        String key = "\"" + neighbour + "\": {";
        Workspace.library(contracts).edit("library/" + file, key, "\"extra\": " + schema + ", " + key);
        assertThat(rules()).containsExactly(Rule.MARK);
    }

    @Test
    void schemasThatDoubleAtEachReferenceAreRefused() {
        Workspace library = Workspace.library(contracts).write("library/parts/0.json", "{\"type\": \"string\"}");
        for (int level = 1; level <= 25; level++) {
            library.write(
                    "library/parts/" + level + ".json",
                    "{\"properties\": {\"a\": REF, \"b\": REF}}"
                            .replace("REF", "{\"$ref\": \"" + (level - 1) + ".json\"}"));
        }
        library.write("library/shapes/Huge.json", "{\"$ref\": \"../parts/25.json\"}");
        assertThat(rules()).containsExactly(Rule.SCHEMA_SIZE);
    }

    /** Whatever value stands wherever in whichever file, lint answers with findings or with none, and never throws. */
    @Test
    void anyValueInAnyPlaceGetsAnAnswer() {
        Workspace library = Workspace.library(contracts);
        List<String> values = List.of(
                "null",
                "true",
                "-1",
                "1e99",
                "\"\"",
                "\"x\"",
                "[]",
                "[null]",
                "[[1]]",
                "{}",
                "{\"$ref\": 1}",
                "{\"x\": null}");
        List<String> files = Folders.filesUnder(contracts)
                .map(file -> contracts.relativize(file).toString())
                .toList();
        Random random = new Random(7);
        int withFindings = 0;
        for (int round = 0; round < 500; round++) {
            String file = files.get(random.nextInt(files.size()));
            String original = library.text(file);
            JsonNode document = SourceFiles.read(contracts.resolve(file), new Findings())
                    .orElseThrow()
                    .value();
            List<ObjectNode> objects = objectsIn(document).toList();
            ObjectNode object = objects.get(random.nextInt(objects.size()));
            List<String> keys = List.copyOf(object.propertyNames());
            object.set(
                    keys.get(random.nextInt(keys.size())),
                    Json.MAPPER.readTree(values.get(random.nextInt(values.size()))));
            library.write(file, document.toString());
            assertThatCode(() -> Lint.of(contracts))
                    .as("%s as %s", file, document)
                    .doesNotThrowAnyException();
            withFindings += Lint.of(contracts).isClean() ? 0 : 1;
            library.write(file, original);
        }
        assertThat(withFindings).isGreaterThan(300);
    }

    private static Stream<ObjectNode> objectsIn(JsonNode node) {
        Stream<ObjectNode> own =
                node instanceof ObjectNode object && !object.isEmpty() ? Stream.of(object) : Stream.empty();
        return Stream.concat(own, node.valueStream().flatMap(LintTest::objectsIn));
    }

    private List<Rule> rules() {
        return Lint.of(contracts).diagnostics().stream().map(Diagnostic::rule).toList();
    }
}
