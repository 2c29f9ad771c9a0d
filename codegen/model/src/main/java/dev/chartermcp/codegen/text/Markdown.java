package dev.chartermcp.codegen.text;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Markdown in which a contract's words stay words. */
public final class Markdown {
    private Markdown() {}

    /** An underscore inside a word marks nothing, and names are full of them, so those are left alone. */
    public static String text(String text) {
        return oneLine(text).replaceAll("[\\\\`*<\\[\\]&~]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[#>+-]", "\\\\$0");
    }

    public static String code(String text) {
        String fence = fenceFor(text, "`");
        String padding = text.contains("`") ? " " : "";
        return text.isEmpty() ? "" : fence + padding + oneLine(text) + padding + fence;
    }

    public static String block(String language, String text) {
        String fence = fenceFor(text, "```");
        return fence + language + "\n" + text.strip() + "\n" + fence + "\n";
    }

    /** The cells are Markdown already. */
    public static String table(List<String> headings, Stream<List<String>> rows) {
        return row(headings) + "|---".repeat(headings.size()) + "|\n"
                + rows.map(Markdown::row).collect(joining());
    }

    private static String oneLine(String text) {
        return StringUtils.normalizeSpace(Diagnostic.oneLine(text));
    }

    private static String row(List<String> cells) {
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n"));
    }

    private static String fenceFor(String text, String shortest) {
        return Stream.iterate(shortest, fence -> fence + "`")
                .filter(fence -> !text.contains(fence))
                .findFirst()
                .orElseThrow();
    }
}
