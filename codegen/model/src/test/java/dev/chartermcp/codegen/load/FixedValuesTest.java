package dev.chartermcp.codegen.load;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Tracker;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.spi.contract.Binding;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedValuesTest {
    @TempDir
    Path root;

    @Test
    void oneEditTakesTheArgumentOutOfTheSchemaAndTheExamples() {
        ToolContract tool = fixing("list_issues", "repo: main, type: pulls");

        assertThat(tool.input().properties()).containsOnlyKeys("size");
        assertThat(tool.listing("staff").at("/inputSchema").has("required")).isFalse();
        assertThat(tool.examples().get(0).arguments()).isEqualTo(json("{size: 5}"));
        assertThat(tool.binding().arguments()).extracting(Binding.Route::source).containsExactly("size");
        assertThat(tool.binding().fixed())
                .containsExactly(
                        new Binding.Fixed(Binding.Place.PATH, "repo", json("main")),
                        new Binding.Fixed(Binding.Place.QUERY, "type", json("pulls")));
        assertThat(accepts(tool, "{size: 5}")).isTrue();
        assertThat(accepts(tool, "{size: 5, type: issues}")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"page-size", "query.page-size", "size"})
    void aPartGoesByItsOwnNameOrItsArguments(String name) {
        ToolContract tool = fixing("list_issues", name + ": 20");

        assertThat(tool.binding().fixed()).extracting(Binding.Fixed::name).containsExactly("page-size");
        assertThat(tool.input().names("required"))
                .as("what the fixed one depends on")
                .containsExactly("repo", "type");
    }

    @Test
    void aFixedDiscriminatorLeavesOnlyItsAlternative() {
        ToolContract tool = fixing("create_issue", "kind: bug");

        assertThat(tool.listing("staff")
                        .at("/inputSchema/properties/report/properties")
                        .propertyNames())
                .containsExactly("steps");
        assertThat(accepts(tool, "{repo: r, report: {steps: Open it.}}")).isTrue();
        assertThat(accepts(tool, "{repo: r, report: {wish: More.}}")).isFalse();
        assertThat(accepts(tool, "{repo: r, report: {kind: idea, steps: Open it.}}"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            repo: 7
            labels: bug
            labels: [bug, urgent]
            type: null
            pin: null
            X-View: short
            """)
    void takesWhatIsSentTheSame(String fixed) {
        assertThat(fixing("list_issues", fixed).binding().fixed()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tpye: issues | listIssues has no parameter or body field "tpye". Did you mean "type"?
            type: issue | "issues"
            size: 500 | 50
            labels: [[bug]] | labels[0]
            size: 5, page-size: 5 | "page-size" is fixed twice.
            repo: null | "repo" is required
            repo: '..' | "repo" would lead to another route
            X-View: "a\\r\\nb: c" | only one line
            pin: '1234' | contracts are published
            """)
    void refuses(String fixed, String words) {
        assertThat(Tracker.in(root)
                        .binding("list_issues", "fixed: {" + fixed + "}")
                        .findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.message() + " " + finding.hint())
                            .contains(words)
                            .doesNotContain("1234");
                    assertThat(finding.at().line()).isEqualTo(7);
                });
    }

    @Test
    void aFieldIsFixedOrTheCallersButNotBoth() {
        assertThat(Tracker.in(root)
                        .binding("list_issues", "fixed: {X-View: a}, caller: {X-View: userId}")
                        .findings())
                .extracting(Diagnostic::message)
                .containsExactly("More than one value goes to \"X-View\".");
    }

    private ToolContract fixing(String tool, String fixed) {
        return Tracker.in(root).binding(tool, "fixed: {" + fixed + "}").files().tool(tool);
    }

    private static boolean accepts(ToolContract tool, String arguments) {
        return Values.problems(tool.enforcedInput(), json(arguments)).isEmpty();
    }
}
