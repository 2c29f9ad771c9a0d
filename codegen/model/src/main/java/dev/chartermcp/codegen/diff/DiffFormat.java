package dev.chartermcp.codegen.diff;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.model.TokenCost;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** The ways to print a {@link DiffReport}. */
public enum DiffFormat {
    TEXT,
    MARKDOWN,
    JSON;

    public String render(DiffReport report) {
        List<Change> changes = report.changes();
        return switch (this) {
            case TEXT ->
                changes.stream().map(DiffFormat::line).collect(joining())
                        + report.costs().stream().map(DiffFormat::line).collect(joining()) + summary(changes) + "\n";
            case MARKDOWN ->
                "## Contract changes\n\n" + summary(changes) + "\n"
                        + table(
                                "Breaking",
                                changes.stream().filter(Change::breaking).toList())
                        + table(
                                "Safe",
                                changes.stream()
                                        .filter(change -> !change.breaking())
                                        .toList()) + table(report.costs());
            case JSON -> JsonText.of(withCosts(report));
        };
    }

    /** Each change has the cost of its subject, if that has changed. */
    private static List<ObjectNode> withCosts(DiffReport report) {
        Map<String, TokenChange> costs = Maps.uniqueIndex(report.costs(), TokenChange::subject);
        return report.changes().stream()
                .map(change -> {
                    ObjectNode json = Json.MAPPER.valueToTree(change);
                    TokenChange cost = costs.get(change.subject());
                    if (cost != null) {
                        json.putObject("tokens").put("before", cost.before()).put("after", cost.after());
                    }
                    return json;
                })
                .toList();
    }

    private static String line(TokenChange cost) {
        // Only the name of a catalogue is one word.
        String estimate = cost.subject().contains(" ") ? "" : ", " + TokenCost.ESTIMATE;
        return Diagnostic.oneLine("tokens   %s: %s, from %s to %s%s."
                        .formatted(
                                cost.subject(),
                                cost.difference(),
                                TokenCost.figure(cost.before()),
                                TokenCost.figure(cost.after()),
                                estimate))
                + "\n";
    }

    private static String table(List<TokenChange> costs) {
        return costs.isEmpty()
                ? ""
                : "\n### Tokens, " + TokenCost.ESTIMATE + "\n\n"
                        + Markdown.table(
                                List.of("What", "Before", "After", "Change"),
                                costs.stream()
                                        .map(cost -> List.of(
                                                Markdown.text(cost.subject()),
                                                TokenCost.figure(cost.before()),
                                                TokenCost.figure(cost.after()),
                                                cost.difference())));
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
