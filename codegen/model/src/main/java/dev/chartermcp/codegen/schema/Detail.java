package dev.chartermcp.codegen.schema;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How much of a {@link Portable} schema is listed. With less detail it allows all that it did.
 *
 * @param depth the levels of fields. An object below them only names its own
 * @param topWords the longest description of a field of the first level, in characters
 * @param innerWords likewise of the second level
 * @param deepWords likewise of any deeper one
 */
public record Detail(int depth, int topWords, int innerWords, int deepWords) {
    private static final int ALL = Integer.MAX_VALUE;
    private static final int SENTENCE = 160;
    private static final int PHRASE = 60;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_VALUES = 30;
    private static final int VALUES_NAMED = 5;
    private static final int MAX_NAMES_LENGTH = 240;

    public static final Detail WHOLE = new Detail(ALL, ALL, ALL, ALL);

    /** Only that the value is an object. */
    public static final Detail NONE = new Detail(0, 0, 0, 0);

    /** From the most to the least. A model can do more with a field that has no words than with none at all. */
    private static final List<Detail> STEPS = Stream.of(
                    Stream.of(WHOLE, new Detail(ALL, ALL, SENTENCE, SENTENCE), new Detail(ALL, ALL, SENTENCE, 0)),
                    IntStream.iterate(MAX_DEPTH, depth -> depth > 1, depth -> depth - 1)
                            .boxed()
                            .flatMap(depth ->
                                    Stream.of(new Detail(depth, ALL, SENTENCE, 0), new Detail(depth, ALL, 0, 0))),
                    Stream.of(ALL, SENTENCE, PHRASE, 0).map(words -> new Detail(1, words, 0, 0)))
            .flatMap(steps -> steps)
            .toList();

    /** The most with which {@code schema} takes at most {@code bytes} as compact JSON. */
    public static Optional<Detail> fitting(Schema schema, long bytes) {
        return STEPS.stream()
                .filter(detail -> bytesOf(detail.of(schema)) <= bytes)
                .findFirst();
    }

    /** Whether the fields of the first level are listed with all their words. */
    public boolean keepsTop() {
        return topWords == ALL;
    }

    public Schema of(Schema schema) {
        return equals(WHOLE) ? schema : at(0, schema);
    }

    /** Its size as compact JSON, found without writing out a shape more than once. */
    public static long bytesOf(Schema schema) {
        return schema.derived("bytes", same -> {
            ObjectNode empty = Json.object();
            return Json.MAPPER.writeValueAsBytes(schema.toJson(part -> empty)).length
                    + schema.parts().values().stream()
                            .flatMap(group -> group.values().stream())
                            .mapToLong(part -> bytesOf(part) - "{}".length())
                            .sum();
        });
    }

    /** Lists, maps and alternatives are no level of their own. */
    private Schema at(int level, Schema schema) {
        return schema.derived(List.of(this, level), same -> {
            int words = level <= 1 ? topWords : level == 2 ? innerWords : deepWords;
            Schema shorter = words == ALL ? schema : schema.edit(keywords -> shorten(schema, words, keywords));
            if (level >= depth && !schema.properties().isEmpty()) {
                return shorter.keeping(applicator -> false).edit(keywords -> nameFields(schema, keywords));
            }
            return shorter.mapParts(
                    (applicator, part) -> at(applicator == Applicator.PROPERTIES ? level + 1 : level, part));
        });
    }

    private static void shorten(Schema schema, int words, ObjectNode keywords) {
        String description = StringUtils.normalizeSpace(schema.description());
        keywords.remove("description");
        if (words > 0 && !description.isEmpty()) {
            keywords.put("description", description.length() <= words ? description : beginning(description, words));
        }
        if (schema.get("enum").size() > MAX_VALUES) {
            keywords.remove("enum");
            String some = schema.get("enum")
                    .valueStream()
                    .limit(VALUES_NAMED)
                    .map(JsonNode::toString)
                    .collect(Collectors.joining(", "));
            append(
                    keywords,
                    "One of %d values, such as %s.".formatted(schema.get("enum").size(), some));
        }
    }

    private void nameFields(Schema object, ObjectNode keywords) {
        keywords.remove("required");
        if (depth > 0) {
            String names = Stream.concat(
                            object.names("required").stream().map(name -> name + " (required)"),
                            object.properties().keySet().stream().filter(name -> !object.requires(name)))
                    .collect(Collectors.joining(", "));
            append(
                    keywords,
                    "Fields: "
                            + (names.length() <= MAX_NAMES_LENGTH ? names + "." : beginning(names, MAX_NAMES_LENGTH)));
        }
    }

    /** Whole sentences if they fill half of {@code length}, or else whole words. */
    private static String beginning(String text, int length) {
        String start = text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, length) - 1));
        int sentenceEnd = start.lastIndexOf(". ");
        return sentenceEnd > length / 2
                ? start.substring(0, sentenceEnd + 1)
                : StringUtils.substringBeforeLast(start, " ") + " …";
    }

    private static void append(ObjectNode keywords, String note) {
        keywords.put("description", (keywords.path("description").stringValue("") + " " + note).strip());
    }
}
