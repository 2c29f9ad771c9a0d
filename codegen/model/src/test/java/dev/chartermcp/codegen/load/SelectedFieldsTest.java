package dev.chartermcp.codegen.load;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Tracker;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.spi.contract.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SelectedFieldsTest {
    @TempDir
    Path root;

    @Test
    void oneEditNarrowsTheListedSchemaThroughLists() {
        ToolContract tool = selecting("list_issues", "number, user.login, labels.name");

        assertThat(tool.listing("staff").at("/outputSchema/properties/items")).isEqualTo(json("""
                type: array
                items:
                  type: object
                  required: [number]
                  properties:
                    number: {type: integer, description: Within its repository.}
                    user: {type: [object, "null"], properties: {login: {type: string}}}
                    labels: {type: array, items: {type: object, properties: {name: {type: string}}}}
                """));
        assertThat(tool.isPaged()).isTrue();
    }

    @Test
    void marksHoldWithinWhatIsSelected() {
        ToolContract tool = selecting("list_issues", "cost, user, user.login");

        assertThat(fields(tool, "staff").propertyNames()).containsExactly("cost", "user");
        assertThat(fields(tool, "public").propertyNames()).containsExactly("user");
        assertThat(fields(tool, "staff").at("/user/properties").propertyNames()).containsExactly("login", "email");
    }

    @Test
    void aToolsOwnSecretStaysOneWhereItsFieldsComeFromTheReply() {
        ToolContract tool = Tracker.in(root)
                .edit(
                        "create_issue",
                        "{\"type\": \"object\"},",
                        json("{type: object, properties: {user: {type: object, x-secret: true}}}") + ",")
                .edit("create_issue", "\"toolset\"", "\"waive\": {\"binding-type\": \"Never null.\"}, \"toolset\"")
                .binding("create_issue", "select: [title, user.login]")
                .files()
                .tool("create_issue");

        assertThat(tool.output().properties().get("user").marked("x-secret")).isTrue();
    }

    @Test
    void reachesIntoMapsUnionsDottedNamesAndWhatIsNotDescribed() {
        ToolContract tool =
                selecting("list_issues", "'@odata.etag', votes.ann.up, origin.url, origin.id, 'extra.a\\.b.c'");

        assertThat(fields(tool, "staff")).isEqualTo(json("""
                "@odata.etag": {type: string}
                votes: {type: object, properties: {ann: {type: object, properties: {up: {type: integer}}}}}
                origin: {type: object, properties: {url: {type: string}, id: {type: integer}}}
                extra: {}
                """));
        assertThat(tool.binding().select().fields().get("extra")).isEqualTo(Selection.of(List.of("a.b", "c")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "outputSchema": {"type": "object"},
            ` `
            """)
    void whereTheToolListsNoFieldsTheyComeFromEveryReply(String output) {
        ToolContract tool = Tracker.in(root)
                .edit("create_issue", "\"outputSchema\": {\"type\": \"object\"},", output)
                .binding("create_issue", "select: [number, ticket, user.login]")
                .files()
                .tool("create_issue");

        assertThat(tool.output().properties()).containsOnlyKeys("number", "ticket", "user");
        for (String result : List.of("{number: 1, user: null}", "{number: later, ticket: t}", "{}")) {
            assertThat(Values.problems(tool.enforcedOutput().orElseThrow(), json(result)))
                    .isEmpty();
        }
        assertThat(Values.problems(tool.enforcedOutput().orElseThrow(), json("{ticket: 1}")))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            numbr | The reply of listIssues has no field "numbr". Did you mean "number"?
            user.logn | has no field "user.logn". Did you mean "user.login"?
            labels[].name | Did you mean "labels"?
            items.number | leave out "items"
            title.text | "title" has no fields.
            user. | has no field "user."
            extra.* | A path is field names with dots between them.
            user.token | "token" is secret
            """)
    void refuses(String path, String words) {
        assertThat(Tracker.in(root)
                        .binding("list_issues", "select: [title, '" + path + "']")
                        .findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.message() + " " + finding.hint()).contains(words);
                    assertThat(finding.at().line()).isEqualTo(7);
                });
    }

    @Test
    void thereMustBeJsonToSelectFrom() {
        assertThat(Tracker.in(root)
                        .edit("create_issue", "createIssue", "clearIssues")
                        .binding("create_issue", "select: [number]")
                        .findings())
                .extracting(Diagnostic::message)
                .contains("clearIssues answers no JSON, so there is nothing to select from.");
    }

    private ToolContract selecting(String tool, String paths) {
        return Tracker.in(root).binding(tool, "select: [" + paths + "]").files().tool(tool);
    }

    private static JsonNode fields(ToolContract tool, String mode) {
        return tool.listing(mode).at("/outputSchema/properties/items/items/properties");
    }
}
