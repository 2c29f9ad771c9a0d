package dev.chartermcp.codegen.edit;

import com.google.common.collect.Iterables;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.codegen.text.YamlText;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Gives a text another value by rewriting only the entries that differ. No comment is lost, even with its entry. */
final class TextEdit {
    /** What else an edit of YAML may change, each with those before it. */
    enum Liberty {
        NONE,
        /** Comments move out to the margin of their block, where a text of several lines above cannot take them in. */
        COMMENTS,
        /** Aliases are written out, so that a change to an anchor does not reach them. */
        ALIASES
    }

    private static final Pattern INDENT = Pattern.compile("\\n([ \\t]+)\\S");
    private static final Pattern OWN_INDENT = Pattern.compile("(?m)^(?:  )+");

    private final String text;
    private final Span root;
    private final NavigableMap<Integer, String> comments;
    private final boolean isYaml;
    private final Liberty liberty;
    private final String indentUnit;

    private TextEdit(String text, Span root, NavigableMap<Integer, String> comments, boolean isYaml, Liberty liberty) {
        this.text = text;
        this.root = root;
        this.comments = comments;
        this.isYaml = isYaml;
        this.liberty = liberty;
        indentUnit = INDENT.matcher(text)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("  ");
    }

    static TextEdit ofJson(String text) {
        return new TextEdit(text, Span.ofJson(text), new TreeMap<>(), /* isYaml= */ false, Liberty.NONE);
    }

    static TextEdit ofYaml(String text, Liberty liberty) {
        YamlSpans spans = new YamlSpans(text);
        return new TextEdit(text, spans.root(), spans.comments(), /* isYaml= */ true, liberty);
    }

    /** The text, which holds {@code before}, so that it holds {@code after}. */
    String apply(JsonNode before, JsonNode after) {
        String edited = edited(root, before, after);
        return text.substring(0, root.start())
                + withComments(root.start(), root.end(), edited == null ? flow(after, indentAt(root.start())) : edited)
                + gap(root.end(), text.length(), "\n");
    }

    /** Null if nothing of its text can stay. */
    private @Nullable String edited(Span span, JsonNode before, JsonNode after) {
        if (Trees.same(before, after) && !(liberty == Liberty.ALIASES && span.hasAlias())) {
            return text.substring(span.start(), span.end());
        }
        if (span.entries().isEmpty() || after.isEmpty() || before.getNodeType() != after.getNodeType()) {
            return null;
        }
        List<Step> steps = after.isObject()
                ? Step.ofObject(span, before, after, liberty == Liberty.ALIASES)
                : Step.ofList(before, after);
        return span.form() == Span.Form.BLOCK
                ? block(span, steps, after.isObject())
                : flow(span, steps, after.isObject());
    }

    private String block(Span span, List<Step> steps, boolean isObject) {
        String newLine = "\n" + " ".repeat(span.start() - startOfLine(span.start()));
        StringBuilder out = new StringBuilder();
        for (Step step : steps) {
            if (step.index() == Step.NEW) {
                out.append(newLine).append(blockEntry(step, isObject, newLine));
                continue;
            }
            Span.Entry entry = span.entries().get(step.index());
            int from = step.index() == 0
                    ? entry.start()
                    : span.entries().get(step.index() - 1).end();
            if (step.removes()) {
                comments.subMap(from, entry.end())
                        .values()
                        .forEach(comment -> out.append(newLine).append(comment));
                continue;
            }
            String value = edited(entry.value(), step.before(), step.after());
            String rest = text.substring(entry.value().end(), entry.end());
            String written = value == null ? blockEntry(step, isObject, newLine) : head(entry, step) + value + rest;
            out.append(step.index() == 0 ? newLine : gap(from, entry.start(), newLine))
                    .append(withComments(
                            entry.start(),
                            entry.end(),
                            value == null && !written.contains("\n") ? written + rest : written));
        }
        return out.toString().stripLeading();
    }

    private String flow(Span span, List<Step> steps, boolean isObject) {
        List<Span.Entry> entries = span.entries();
        Span.Entry first = entries.get(0);
        String opening = text.substring(span.start(), first.start());
        String indent = opening.contains("\n") ? indentAt(first.start()) : null;
        String comma = indent != null ? ",\n" + indent : ", ";
        String colon =
                isYaml ? ": " : text.substring(first.keyEnd(), first.value().start());
        StringBuilder out = new StringBuilder();
        for (Step step : Iterables.filter(steps, each -> !each.removes())) {
            if (!out.isEmpty()) {
                out.append(
                        step.index() > 0
                                ? text.substring(
                                        entries.get(step.index() - 1).end(),
                                        entries.get(step.index()).start())
                                : comma);
            }
            if (step.index() == Step.NEW) {
                out.append(isObject ? quoted(step.key()) + colon : "").append(flow(step.after(), indent));
            } else {
                Span.Entry entry = entries.get(step.index());
                String value = edited(entry.value(), step.before(), step.after());
                out.append(head(entry, step)).append(value == null ? flow(step.after(), indent) : value);
            }
        }
        return opening + out + text.substring(entries.get(entries.size() - 1).end(), span.end());
    }

    private String gap(int start, int end, String newLine) {
        String gap = text.substring(start, end);
        return liberty == Liberty.NONE ? gap : gap.replaceAll("\\n[ \\t]+#", newLine + "#");
    }

    /** All of an entry before its value. */
    private String head(Span.Entry entry, Step step) {
        String key = step.key().equals(entry.key())
                ? text.substring(entry.start(), entry.keyEnd())
                : isYaml && step.key().matches("/[\\w./-]*") ? step.key() : quoted(step.key());
        return key + text.substring(entry.keyEnd(), entry.value().start());
    }

    private static String blockEntry(Step step, boolean isObject, String newLine) {
        String yaml = YamlText.of(
                isObject
                        ? Json.object().set(step.key(), step.after())
                        : Json.array().add(step.after()));
        // A text that keeps its last line breaks would take in the blank lines after it.
        if (yaml.endsWith("\n\n") || yaml.endsWith("\n...\n")) {
            return (isObject ? quoted(step.key()) + ": " : "- ") + step.after();
        }
        return StringUtils.chop(yaml).replaceAll("\\n(?!\\n)", newLine);
    }

    /** On one line, if there is no {@code indent} to go by. */
    private String flow(JsonNode value, @Nullable String indent) {
        return indent == null
                ? value.toString()
                : OWN_INDENT
                        .matcher(JsonText.of(value).strip())
                        .replaceAll(found -> indentUnit.repeat(found.group().length() / 2))
                        .replace("\n", "\n" + indent);
    }

    /** {@code written}, under those comments that it lacks of the text that it replaces. */
    private String withComments(int start, int end, String written) {
        return comments.subMap(start, end).values().stream()
                        .filter(comment -> !written.contains(comment))
                        .map(comment -> comment + "\n" + " ".repeat(start - startOfLine(start)))
                        .collect(Collectors.joining())
                + written;
    }

    private String indentAt(int offset) {
        return text.substring(startOfLine(offset), offset).replaceAll("\\S", " ");
    }

    private int startOfLine(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    private static String quoted(String key) {
        return StringNode.valueOf(key).toString();
    }
}
