package dev.chartermcp.codegen.diff;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.Markdown;
import java.util.List;

/** The ways to print a list of changes. */
public enum DiffFormat {
    TEXT,
    MARKDOWN,
    JSON;

    public String render(List<Change> changes) {
        return switch (this) {
            case TEXT -> changes.stream().map(DiffFormat::line).collect(joining()) + summary(changes) + "\n";
            case MARKDOWN ->
                "## Contract changes\n\n" + summary(changes) + "\n"
                        + table(
                                "Breaking",
                                changes.stream().filter(Change::breaking).toList())
                        + table(
                                "Safe",
                                changes.stream()
                                        .filter(change -> !change.breaking())
                                        .toList());
            case JSON -> JsonText.of(changes);
        };
    }

    private static String summary(List<Change> changes) {
        long breaking = changes.stream().filter(Change::breaking).count();
        return changes.isEmpty()
                ? "No changes."
                : "%d breaking, %d safe.".formatted(breaking, changes.size() - breaking);
    }

    private static String line(Change change) {
        String where = change.where().isEmpty() ? "" : ", " + change.where();
        return Diagnostic.oneLine("%-8s %s%s: %s [%s]"
                        .formatted(
                                change.breaking() ? "BREAKING" : "safe",
                                change.subject(),
                                where,
                                change.message(),
                                change.rule()))
                + "\n";
    }

    private static String table(String heading, List<Change> changes) {
        return changes.isEmpty()
                ? ""
                : "\n### " + heading + "\n\n"
                        + Markdown.table(
                                List.of("What", "Where", "Change", "Rule"),
                                changes.stream()
                                        .map(change -> List.of(
                                                Markdown.text(change.subject()),
                                                Markdown.code(change.where()),
                                                Markdown.text(change.message()),
                                                Markdown.code(change.rule()))));
    }
}
