package dev.chartermcp.codegen.diff;

import static dev.chartermcp.codegen.Imported.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.Tracker;
import dev.chartermcp.codegen.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedShapingTest {
    @TempDir
    Path before;

    @TempDir
    Path after;

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            fixed: {} | fixed: {X-View: a} | true | For the header X-View it sent no fixed value, and now sends "a".
            fixed: {type: pulls} | fixed: {type: issues} | true | For the query parameter type it sent "pulls", and now sends "issues".
            fixed: {type: pulls} | fixed: {} | true | and now sends no fixed value.
            fixed: {} | fixed: {X-View: null} | false | backend
            fixed: {size: 5} | fixed: {page-size: 5} | false | backend
            fixed: {} | select: [extra] | true | Only these fields are now kept: extra.
            select: [extra.a, extra.b] | select: [extra.a] | true | output extra.b: It is no longer selected.
            select: [extra] | select: [extra.a] | true | output extra: Only these fields
            select: [extra.a] | select: [extra] | false | All its fields are now kept.
            select: [user.login] | select: [title, user.login, user.email] | false | It was added.
            """)
    void judges(String old, String now, boolean breaking, String words) {
        DiffReport diff = between(old, now);

        assertThat(DiffFormat.TEXT.render(diff)).contains(words);
        assertThat(diff.isBreaking()).as(DiffFormat.TEXT.render(diff)).isEqualTo(breaking);
    }

    @Test
    void saysWhatEachChangeCostsInEveryFormat() {
        DiffReport diff = between("select: [number]", "select: [number, title]");
        long old = tokens(before, "list_issues");
        long now = tokens(after, "list_issues");
        long other = tokens(after, "create_issue");

        assertThat(now).isGreaterThan(old);
        assertThat(DiffFormat.TEXT.render(diff).lines())
                .endsWith(
                        "tokens   tracker tool list_issues: +%d, from %d to %d.".formatted(now - old, old, now),
                        "tokens   tracker: +%d, from %d to %d, at 4 bytes a token."
                                .formatted(now - old, old + other, now + other),
                        "0 breaking, 3 safe.");
        assertThat(DiffFormat.MARKDOWN.render(diff)).contains("| %d | %d | +%d |".formatted(old, now, now - old));
        assertThat(json(DiffFormat.JSON.render(diff)))
                .hasSize(3)
                .allSatisfy(change -> assertThat(change.path("tokens"))
                        .isEqualTo(json("{before: %d, after: %d}".formatted(old, now))));
    }

    private DiffReport between(String old, String now) {
        return DiffReport.between(
                Tracker.in(before).binding("list_issues", old).files().load(),
                Tracker.in(after).binding("list_issues", now).files().load());
    }

    private static long tokens(Path root, String tool) {
        return (long) Math.ceil(
                new Workspace(root).tool(tool).listing("staff").toString().length() / 4.0);
    }
}
