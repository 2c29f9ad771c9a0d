package dev.chartermcp.codegen.diagnostics;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One finding, and how to fix it. */
public record Diagnostic(Location at, Rule rule, String message, String hint) implements Comparable<Diagnostic> {
    private static final int MAX_NAMED = 5;
    private static final Comparator<Diagnostic> ORDER =
            Comparator.comparing(Diagnostic::at).thenComparing(Diagnostic::rule).thenComparing(Diagnostic::message);

    @Override
    public int compareTo(Diagnostic other) {
        return ORDER.compare(this, other);
    }

    /** Each finding with its hint, and then their number. */
    public static String report(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                        .map(diagnostic -> diagnostic.toText() + "\n")
                        .collect(joining())
                + (diagnostics.size() == 1 ? "1 problem." : diagnostics.size() + " problems.");
    }

    public String toText() {
        return "%s: %s: %s\n  hint: %s".formatted(at, rule.id(), oneLine(message), oneLine(hint));
    }

    /** Why something is left out. Only a fault of syntax needs its place, since its message names nothing. */
    public String asReason() {
        return (rule == Rule.SYNTAX ? at + ": " : "") + message;
    }

    public JsonNode toJson() {
        return Json.object()
                .put("file", at.file().toString())
                .put("line", at.line())
                .put("column", at.column())
                .put("rule", rule.id())
                .put("message", message)
                .put("hint", hint);
    }

    /** The first few of {@code names}, and how many more there are. */
    public static String someOf(Collection<String> names) {
        int more = names.size() - MAX_NAMED;
        return names.stream().limit(MAX_NAMED).collect(joining(", ")) + (more > 0 ? " and " + more + " more" : "");
    }

    /** Names from a contract appear in messages, and must not start lines or drive a terminal. */
    public static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}+", " ");
    }
}
