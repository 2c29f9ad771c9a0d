package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Candidates;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a binding's {@code select}, and checks each path against the operation's replies. */
record SelectedFields(OperationContract operation, Source backend, Findings findings) {
    private static final int MAX_STEPS = 64;
    private static final Pattern UNESCAPED_DOT = Pattern.compile("(?<!\\\\)\\.");

    Selection selection() {
        Source select = backend.get("select");
        if (select.exists()
                && (!operation.answersJson() || (operation.result().isEmpty() && !operation.leavesReplyOpen()))) {
            findings.add(
                    select.at(),
                    Rule.BINDING,
                    "%s answers no JSON, so there is nothing to select from.".formatted(operation.id()),
                    "Remove select.");
            return Selection.WHOLE;
        }
        return select.elements().stream()
                .flatMap(path -> fieldsOn(path).stream())
                .map(Selection::of)
                .reduce(Selection::and)
                .orElse(Selection.WHOLE);
    }

    /** Empty once a problem is reported. */
    private Optional<List<String>> fieldsOn(Source path) {
        List<String> steps = Stream.of(UNESCAPED_DOT.split(path.text(), -1))
                .map(step -> step.replace("\\.", "."))
                .toList();
        if (steps.size() > MAX_STEPS) {
            return refuse(path, Rule.BINDING, "The path has over %d steps.".formatted(MAX_STEPS), "Shorten it.");
        }
        List<String> fields = new ArrayList<>();
        List<Schema> described = operation.replySchemas().toList();
        for (int from = 0; from < steps.size(); ) {
            Candidates owners = Candidates.of(described.stream()).throughLists();
            int to = endOfName(steps, from, owners);
            String name = String.join(".", steps.subList(from, to));
            if (!owners.fieldNames().contains(name) && !(owners.takesAnyField() && isPlain(name))) {
                return refuse(
                        path,
                        Rule.UNKNOWN_NAME,
                        "The reply of %s has no field \"%s\"."
                                .formatted(operation.id(), String.join(".", steps.subList(0, to))),
                        hint(fields, name, owners));
            }
            described = owners.field(name);
            if (described.stream().anyMatch(schema -> schema.marked(Marks.SECRET))
                    || (!owners.fieldNames().contains(name)
                            && operation.secretNames().contains(name))) {
                return refuse(
                        path,
                        Rule.MARK,
                        "\"%s\" is secret in the reply of %s, and so never arrives.".formatted(name, operation.id()),
                        "Remove it from select.");
            }
            fields.add(name);
            from = to;
        }
        return Optional.of(fields);
    }

    /** A described field may have dots in its name, as {@code @odata.count} has. The longest such name is meant. */
    private static int endOfName(List<String> steps, int from, Candidates owners) {
        int to = steps.size();
        while (to > from + 1 && !owners.fieldNames().contains(String.join(".", steps.subList(from, to)))) {
            to--;
        }
        return to;
    }

    /** Where no schema can tell, what looks like another tool's path syntax would quietly select nothing. */
    private static boolean isPlain(String name) {
        return !name.isBlank() && name.equals(name.strip()) && !name.matches("[*$]|.*\\[[*\\d]*]");
    }

    private String hint(List<String> before, String name, Candidates owners) {
        String parent = String.join(".", before);
        if (before.isEmpty() && name.equals(backend.get("wrap").text())) {
            return "A path starts at the reply and passes through its lists, so leave out \"%s\".".formatted(name);
        }
        if (owners.fieldNames().isEmpty()) {
            return owners.takesAnyField()
                    ? "A path is field names with dots between them. It passes through lists by itself."
                    : "%s has no fields.".formatted(before.isEmpty() ? "The reply" : "\"" + parent + "\"");
        }
        return "Did you mean \"%s%s\"?"
                .formatted(
                        before.isEmpty() ? "" : parent + ".",
                        Nearest.to(name, owners.fieldNames(), 1).get(0));
    }

    private Optional<List<String>> refuse(Source path, Rule rule, String message, String hint) {
        findings.add(path.at(), rule, message, hint);
        return Optional.empty();
    }
}
