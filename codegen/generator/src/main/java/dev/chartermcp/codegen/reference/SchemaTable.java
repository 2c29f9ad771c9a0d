package dev.chartermcp.codegen.reference;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A schema's fields as a Markdown table, nested ones under dotted names. */
final class SchemaTable {
    private static final Map<String, String> LIMITS = new TreeMap<>(Map.of(
            "minimum",
            "at least %s",
            "maximum",
            "up to %s",
            "exclusiveMinimum",
            "above %s",
            "exclusiveMaximum",
            "below %s",
            "maxLength",
            "up to %s characters",
            "maxItems",
            "up to %s items",
            "pattern",
            "matching %s"));

    private SchemaTable() {}

    /** Empty if there are no fields. */
    static String of(String heading, Schema object) {
        return object.properties().isEmpty()
                ? ""
                : "\n" + Markdown.table(List.of(heading, "Type", "Meaning"), rows("", object));
    }

    private static Stream<List<String>> rows(String prefix, Schema schema) {
        if (schema.has(Applicator.ITEMS)) {
            return rows(prefix + "[]", schema.oneOrAny(Applicator.ITEMS));
        }
        return schema.properties().entrySet().stream().flatMap(property -> {
            String path = prefix + (prefix.isEmpty() ? "" : ".") + property.getKey();
            String name = Markdown.code(path) + (schema.requires(property.getKey()) ? " (required)" : "");
            return Stream.concat(
                    Stream.of(List.of(name, type(property.getValue()), meaning(property.getValue()))),
                    rows(path, property.getValue()));
        });
    }

    private static String type(Schema schema) {
        if (schema.keywords().has("enum")) {
            return schema.get("enum").valueStream().map(SchemaTable::value).collect(joining(", "));
        }
        String items =
                schema.one(Applicator.ITEMS).map(each -> " of " + type(each)).orElse("");
        Stream<String> limits = LIMITS.entrySet().stream()
                .filter(limit -> schema.keywords().has(limit.getKey()))
                .map(limit -> limit.getValue()
                        .formatted(
                                schema.get(limit.getKey()).isNumber()
                                        ? schema.get(limit.getKey())
                                        : value(schema.get(limit.getKey()))))
                .sorted();
        return Stream.concat(Stream.of(schema.typeName().replace("array", "array" + items)), limits)
                .collect(joining(", "));
    }

    private static String meaning(Schema schema) {
        StringJoiner text = new StringJoiner(" ").add(Markdown.text(schema.description()));
        schema.get("default").asOptional().ifPresent(fallback -> text.add("Default: " + value(fallback) + "."));
        if (schema.keywords().has(Marks.MODES)) {
            text.add("Only in " + String.join(" or ", schema.names(Marks.MODES)) + " mode.");
        }
        if (schema.marked(Marks.SECRET)) {
            text.add("Never returned.");
        }
        return text.toString().strip();
    }

    private static String value(JsonNode value) {
        return Markdown.code(value.stringValueOpt()
                .filter(text -> !text.isBlank() && !text.contains("\n"))
                .orElseGet(value::toString));
    }
}
