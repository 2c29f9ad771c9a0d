package dev.chartermcp.codegen.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Continuation;
import dev.chartermcp.spi.contract.Marks;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the server enforces, and what clients are shown, of one contract. */
class ProjectionTest {
    private static final String LEND = "library/tools/lend_book.json";
    private static final String DAYS = "{\"type\": \"integer\", \"minimum\": 1, \"maximum\": 30}";

    private Workspace library;

    @BeforeEach
    void createLibrary(@TempDir Path contracts) {
        library = Workspace.library(contracts).edit(LEND, "{\"days\": 7}", "{}");
    }

    @DisplayName("an argument is listed in portable terms, and enforced in full")
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            {"type": ["string", "null"], "default": null}    | {"type": "string"}                                   | 1
            {"type": "string", "const": "a"}                 | {"type": "string", "enum": ["a"]}                    | "b"
            {"type": "integer", "enum": [7, 14]}             | {"type": "integer", "description": "One of: 7, 14."} | 8
            {"type": "integer", "exclusiveMinimum": 0}       | {"type": "integer", "minimum": 1}                    | 0
            {"type": "string", "not": {"const": "a"}}        | {"type": "string"}                                   | "a"
            {"$ref": "../shapes/Book.json#/properties/title", "maxLength": 2} | {"type": "string", "maxLength": 2}  | "abc"
            {"x-any-json": true, "description": "Any.", "oneOf": [{"type": "string"}]} | {"description": "Any."}    | 1
            """)
    void portable(String written, String listed, String refused) {
        ToolContract tool = library.edit(LEND, DAYS, written).tool("lend_book");
        assertThat(Json.MAPPER.readTree(
                        tool.listing("staff").at("/inputSchema/properties/days").toString()))
                .isEqualTo(Json.MAPPER.readTree(listed));
        assertThat(problems(tool.enforcedInput(), "{\"days\": " + refused + "}"))
                .isNotEmpty();
    }

    @Test
    @DisplayName("an allOf of objects is listed as one object, and closed as one")
    void flattens() {
        ToolContract tool = library.edit(
                        LEND,
                        "\"inputSchema\": {",
                        "\"inputSchema\": {\"allOf\": [{\"$ref\": \"../shapes/Book.json\"}], ")
                .edit(LEND, "\"arguments\": {}", "\"arguments\": {\"title\": \"a\", \"days\": 1}")
                .tool("lend_book");
        assertThat(tool.listing("staff").path("inputSchema").propertyNames())
                .containsExactlyInAnyOrder("type", "required", "properties");
        assertThat(problems(tool.enforcedInput(), "{\"day\": 1}")).containsExactlyInAnyOrder("title", "day");
    }

    @Test
    @DisplayName("an output schema is open and nullable, with no limits and no secrets")
    void output() {
        ToolContract tool = library.edit(
                        "library/shapes/Book.json",
                        "\"required\": [\"title\"]",
                        "\"additionalProperties\": false, \"required\": [\"title\", \"pin\"]")
                .tool("get_book");
        assertThat(tool.listing("staff").path("outputSchema")).isEqualTo(Json.MAPPER.readTree("""
                {"type": "object", "required": ["title"], "properties": {
                  "title": {"type": "string"},
                  "shelf": {"type": ["string", "null"], "description": "Null takes it off the shelves."},
                  "truncated": {"description": "Present if the result was cut short to fit. Its cursor fetches the next page."}}}"""));
        assertThat(tool.enforcedOutput().orElseThrow().properties().get("pin").marked(Marks.SECRET))
                .isTrue();
    }

    @Test
    void aResultNeedNotHoldWhatTheServerTakesOutOfIt() {
        String book = "library/shapes/Book.json";
        library.edit(book, "[\"title\"]", "[\"title\", \"pin\", \"shelf\"]")
                .edit(book, "\"default\"", "\"x-modes\": [\"staff\"], \"default\"");
        assertThat(problems(library.tool("lend_book").enforcedOutput().orElseThrow(), "{\"book\": {}}"))
                .containsExactly("book.title");
    }

    @Test
    void aPropertyIsListedOnlyInItsModes() {
        ToolContract tool =
                library.edit(LEND, "\"minimum\": 1", "\"x-modes\": [\"staff\"]").tool("lend_book");
        assertThat(tool.listing("staff").at("/inputSchema/properties").propertyNames())
                .containsExactly("days", "cursor");
        assertThat(tool.listing("public").at("/inputSchema/properties").propertyNames())
                .containsExactly("cursor");
    }

    @Test
    void onlyAReadWithAPageableResultGainsAnOffset() {
        library.edit(
                "library/shapes/Book.json",
                "\"pin\":",
                "\"notes\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}, \"x-pageable\": true}, \"pin\":");
        assertThat(library.tool("get_book").enforcedInput().properties()).containsKey("offset");
        assertThat(library.tool("get_book").enforcedOutput().orElseThrow().properties())
                .containsKey("truncated");
        assertThat(library.tool("get_book").binding().arguments())
                .extracting(Binding.Route::source)
                .containsExactly("bookId");
        assertThat(library.tool("lend_book").enforcedInput().properties()).doesNotContainKey("offset");
    }

    @Test
    void theCursorTakesAnotherNameInAToolThatHasItsOwn() {
        ToolContract tool = library.edit(
                        LEND,
                        "\"days\": {",
                        "\"cursor\": {\"type\": \"integer\", \"description\": \"Its own.\"}, \"days\": {")
                .tool("lend_book");

        assertThat(tool.listing("staff")
                        .at("/inputSchema/properties/cursor/type")
                        .asString())
                .isEqualTo("integer");
        assertThat(Continuation.nameIn(tool.enforcedInput().toJson(), "")).isEqualTo("resultCursor");
    }

    private static List<String> problems(Schema schema, String value) {
        return new SchemaCheck(schema.toJson())
                .problems(Json.MAPPER.readTree(value)).stream()
                        .map(SchemaProblem::path)
                        .toList();
    }
}
