package dev.chartermcp.codegen.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractDiffTest {
    @TempDir
    Path before;

    @TempDir
    Path after;

    /** An edit to one file of the library, and then its verdict when made and when undone. */
    @ParameterizedTest(name = "{3}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            tools/lend_book.json | "maximum": 30 | "maximum": 14 | changed-bound | BREAKING | safe
            tools/lend_book.json | "minimum": 1, | "minimum": 1, "multipleOf": 7, | changed-condition | BREAKING | safe
            tools/lend_book.json | "minimum": 1, | "minimum": 1, "enum": [7], | changed-choices | BREAKING | safe
            tools/lend_book.json | "integer" | "number" | changed-type | safe | BREAKING
            tools/lend_book.json | "properties": {"days" | "required": ["days"], "properties": {"days" | changed-required | BREAKING | safe
            tools/lend_book.json | "properties": {"book" | "required": ["book"], "properties": {"book" | changed-required | safe | BREAKING
            tools/lend_book.json | "properties": {"days" | "additionalProperties": true, "properties": {"days" | changed-openness | safe | BREAKING
            tools/lend_book.json | Book.json"} | Book.json", "type": ["object", "null"]} | changed-type | BREAKING | safe
            tools/lend_book.json | Book.json"} | Book.json", "x-secret": true} | changed-visibility | BREAKING | BREAKING
            tools/lend_book.json | "minimum": 1, | "minimum": 1, "x-modes": ["staff"], | changed-visibility | BREAKING | safe
            tools/lend_book.json | "minimum": 1, | "minimum": 1, "default": 7, | changed-notes | safe | safe
            tools/lend_book.json | "toolset" | "modes": ["staff"], "toolset" | changed-access | BREAKING | safe
            tools/get_book.json | "toolset" | "scope": "write", "toolset" | changed-access | BREAKING | safe
            tools/get_book.json | Reads a book. | Reads one. | changed-details | safe | safe
            nodes/text.trim.json | "default": 80 | "default": 40 | changed-node-default | BREAKING | BREAKING
            nodes/text.trim.json | "required": true | "required": false | changed-port | safe | BREAKING
            nodes/text.trim.json | "type": "string" | "type": "any" | changed-port | safe | BREAKING
            nodes/text.trim.json | "default": 80 | "default": 80, "maximum": 99 | changed-bound | BREAKING | safe
            backend.openapi.yaml | /events | /loans | changed-route | BREAKING | BREAKING
            backend.openapi.yaml | in: query, | in: query, required: true, | changed-required | BREAKING | safe
            backend.openapi.yaml | streamEvents | streamLoans | changed-members | BREAKING | BREAKING
            catalogue.yaml | modes: | backend: {keys: {prefix: lib_, operation: replaceBook}}~modes: | changed-deployment | BREAKING | BREAKING
            catalogue.yaml | modes: | endpoints: [books]~modes: | changed-deployment | safe | BREAKING
            """)
    void judgesByDirection(String file, String old, String replacement, String rule, String made, String undone) {
        List<CatalogueContract> original = Workspace.library(before).load();
        List<CatalogueContract> edited = Workspace.library(after)
                .edit("library/" + file, old, replacement.replace('~', '\n'))
                .load();
        for (Map.Entry<List<Change>, String> run : List.of(
                Map.entry(ContractDiff.between(original, edited), made),
                Map.entry(ContractDiff.between(edited, original), undone))) {
            Change first = run.getKey().get(0);
            assertThat((first.breaking() ? "BREAKING " : "safe ") + first.rule())
                    .isEqualTo(run.getValue() + " " + rule);
        }
    }

    @Test
    void aFieldAddedToAMapInAResultMustHaveTheTypeOfItsValues() {
        String file = "library/tools/lend_book.json";
        String map = "\"additionalProperties\": {\"type\": \"integer\"}, \"properties\": {%s\"book\"";
        List<CatalogueContract> original = Workspace.library(before)
                .edit(file, "\"properties\": {\"book\"", map.formatted(""))
                .load();
        List<CatalogueContract> edited = Workspace.library(after)
                .edit(file, "\"properties\": {\"book\"", map.formatted("\"due\": {\"type\": \"string\"}, "))
                .load();
        assertThat(ContractDiff.between(original, edited))
                .filteredOn(Change::breaking)
                .extracting(Change::path)
                .containsExactly("due");
    }

    @Test
    void movingAShapeIntoItsToolChangesNothing() {
        Workspace moved = Workspace.library(after);
        moved.edit(
                "library/tools/get_book.json",
                "{\"$ref\": \"../shapes/Book.json\"}",
                moved.text("library/shapes/Book.json"));
        assertThat(changes(moved)).isEmpty();
    }

    @Test
    @DisplayName("a rename is a break until an alias covers the name and its arguments")
    void renames() throws IOException {
        Workspace renamed = Workspace.library(after);
        String file = "library/tools/loan_book.json";
        renamed.write(
                file,
                renamed.text("library/tools/lend_book.json")
                        .replace("lend_book", "loan_book")
                        .replace("days", "period"));
        Files.delete(after.resolve("library/tools/lend_book.json"));
        assertThat(changes(renamed)).containsExactly("BREAKING removed-tool", "safe added-tool");

        renamed.edit(file, "\"toolset\"", "\"aliases\": [{\"name\": \"lend_book\"}], \"toolset\"");
        assertThat(changes(renamed)).contains("BREAKING removed-property", "safe renamed-tool");

        renamed.edit(file, "\"lend_book\"", "\"lend_book\", \"arguments\": {\"days\": \"period\"}");
        assertThat(changes(renamed)).containsExactly("safe renamed-tool", "safe added-tool");

        renamed.edit(file, "30", "14");
        assertThat(changes(renamed)).contains("BREAKING changed-bound");
    }

    @Test
    void theReportForAPullRequest() throws IOException {
        Workspace edited = Workspace.library(after)
                .edit(
                        "library/tools/lend_book.json",
                        "\"days\": {",
                        "\"tone\": {\"type\": \"string\"}, \"days\": {\"enum\": [7, \"a|<b>\"], ")
                .edit("library/shapes/Book.json", "\"shelf\"", "\"rack\"");
        Workspace.assertGolden(
                "golden/diff.md",
                DiffFormat.MARKDOWN.render(
                        DiffReport.between(Workspace.library(before).load(), edited.load())));
    }

    private List<String> changes(Workspace edited) {
        return ContractDiff.between(Workspace.library(before).load(), edited.load()).stream()
                .map(change -> (change.breaking() ? "BREAKING " : "safe ") + change.rule())
                .toList();
    }
}
