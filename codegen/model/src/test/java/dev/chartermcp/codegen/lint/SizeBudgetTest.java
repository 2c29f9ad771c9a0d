package dev.chartermcp.codegen.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.TokenCost;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeBudgetTest {
    private static final String MANIFEST = "library/catalogue.yaml";

    @TempDir
    Path root;

    @Test
    @DisplayName("a tool and a catalogue each have a size budget, which can be waived")
    void budgets() {
        Workspace library =
                Workspace.library(root).edit("library/tools/get_book.json", "From list_books.", "a".repeat(21_000));
        assertThat(rules()).containsExactly(Rule.SIZE_BUDGET);
        addTools(library);
        assertThat(rules()).containsExactly(Rule.SIZE_BUDGET, Rule.SIZE_BUDGET);
        library.edit(MANIFEST, "toolsets:", "waive: {size-budget: For a test}\ntoolsets:");
        assertThat(rules()).isEmpty();
        assertThat(CatalogueSummary.linesOf(library.load().get(0)))
                .contains("  Listed in less detail than they are checked: get_book.");
    }

    @ParameterizedTest
    @CsvSource({"listing: search", "tokenLimit: 20000"})
    void theUsualBudgetGivesWayTo(String key) {
        addTools(Workspace.library(root)).edit(MANIFEST, "toolsets:", key + "\ntoolsets:");

        assertThat(rules()).isEmpty();
    }

    @Test
    void aCataloguesOwnLimitHoldsToTheTokenWhateverIsWaived() {
        Workspace library = Workspace.library(root);
        long cost = TokenCost.of(library.load().get(0)).total();
        library.edit(
                MANIFEST,
                "toolsets:",
                "listing: search\nwaive: {size-budget: Old}\ntokenLimit: " + cost + "\ntoolsets:");
        assertThat(CatalogueSummary.linesOf(library.load().get(0)).get(1))
                .contains("about %d tokens of the %d allowed, at 4 bytes a token".formatted(cost, cost));

        library.edit("library/tools/get_book.json", "Reads a book.", "Reads a whole book.");

        assertThat(Lint.of(root).diagnostics()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo(Rule.TOKEN_LIMIT);
            assertThat(finding.hint()).contains("get_book (", "lend_book (");
        });
    }

    private static Workspace addTools(Workspace library) {
        String lend = library.text("library/tools/lend_book.json")
                .replace("\"minimum\"", "\"description\": \"" + "b".repeat(15_000) + "\", \"minimum\"");
        for (String name : List.of("lend_a", "lend_b", "lend_c")) {
            library.write("library/tools/" + name + ".json", lend.replace("lend_book", name));
        }
        return library;
    }

    private List<Rule> rules() {
        return Lint.of(root).diagnostics().stream().map(Diagnostic::rule).toList();
    }
}
