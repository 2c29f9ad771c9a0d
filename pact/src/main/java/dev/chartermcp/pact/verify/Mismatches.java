package dev.chartermcp.pact.verify;

import static java.util.stream.Collectors.joining;

import au.com.dius.pact.core.matchers.BodyMismatch;
import au.com.dius.pact.core.matchers.Mismatch;
import au.com.dius.pact.core.support.json.JsonValue;
import dev.chartermcp.core.backend.SecretMask;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says what Pact found: the field, and both values. Pact's own words quote whole objects, with any secret that has been
 * renamed or moved, so of an object these show only the names of its fields.
 *
 * @param body of the reply
 */
record Mismatches(SecretMask secrets, String body) {
    private static final int MAX_SHOWN = 20;

    private static final int MAX_TEXT = 100;
    private static final int MAX_NAMES = 40;

    /** It gives nothing only if {@code all} is empty. */
    List<String> describe(List<Mismatch> all) {
        List<String> lines =
                all.stream().flatMap(this::describe).distinct().limit(MAX_SHOWN).toList();
        return lines.isEmpty() && !all.isEmpty() ? List.of("the reply has another shape than the pact's.") : lines;
    }

    private Stream<String> describe(Mismatch mismatch) {
        if (!(mismatch instanceof BodyMismatch found)) {
            return Stream.of(secrets.blank(mismatch.description()));
        }
        // Every item of a list tends to differ in the same way.
        String place = secrets.blank(found.getPath().replaceAll("\\[\\d+]", "[*]"));
        Object expected = found.getExpected();
        Object actual = found.getActual();
        if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> present) {
            return wanted.entrySet().stream()
                    .filter(field -> !present.containsKey(field.getKey()))
                    .map(field -> "%s.%s: expected %s, but it is missing. The fields there are: %s."
                            .formatted(place, field.getKey(), like(field.getValue()), names(present.keySet())));
        }
        if (expected instanceof List<?> && actual instanceof List<?> items && items.isEmpty()) {
            return Stream.of(place + ": expected a list with a minimum of one item, but got an empty one.");
        }
        if (expected == null) {
            // That of "or null", beside the one of the other alternative.
            return Stream.empty();
        }
        if (!(expected instanceof JsonValue) && !(expected instanceof List)) {
            return Stream.of("expected the events %s in that order, but got %s."
                    .formatted(eventsIn(String.valueOf(expected)), secrets.blank(eventsIn(body), 300)));
        }
        boolean isExact = found.getMismatch().contains("to be equal to");
        // Text in place of an object may be that object's JSON.
        boolean mayHoldFields = expected instanceof JsonValue.Object || expected instanceof JsonValue.Array;
        return Stream.of("%s: expected %s, but got %s."
                .formatted(
                        place,
                        isExact ? shown(expected) : like(expected),
                        mayHoldFields
                                        && actual instanceof JsonValue.StringValue text
                                        && text.toString().contains("{")
                                ? "a string that holds fields"
                                : shown(actual)));
    }

    private String like(@Nullable Object example) {
        if (!(example instanceof JsonValue value) || value.isNull()) {
            return example instanceof List ? "a list" : "a value";
        }
        if (value.isObject() || value.isArray()) {
            return value.isObject() ? "an object" : "a list";
        }
        return "%s such as %s"
                .formatted(value.isString() ? "a string" : value.isNumber() ? "a number" : "a boolean", shown(value));
    }

    private String shown(@Nullable Object value) {
        if (value instanceof JsonValue.Object object) {
            return "an object with the fields " + names(object.getEntries().keySet());
        }
        if (value instanceof JsonValue.Array || value instanceof List) {
            return "a list";
        }
        if (value instanceof JsonValue.StringValue text) {
            return "\"" + secrets.blank(text.toString(), MAX_TEXT) + "\"";
        }
        return value instanceof JsonValue json ? secrets.blank(json.serialise(), MAX_TEXT) : "nothing";
    }

    private String names(Collection<?> names) {
        String shown = names.stream()
                .limit(MAX_NAMES)
                .map(name -> secrets.blank(String.valueOf(name), MAX_TEXT))
                .collect(joining(", "));
        return names.isEmpty() ? "none" : names.size() > MAX_NAMES ? shown + ", …" : shown;
    }

    /** A stream's kinds of event, without their data. */
    private static String eventsIn(String stream) {
        List<String> kinds = stream.lines()
                .filter(line -> line.startsWith("event:"))
                .map(line -> StringUtils.substringAfter(line, ':').strip())
                .distinct()
                .toList();
        return !kinds.isEmpty() ? String.join(", ", kinds) : stream.contains("data:") ? "of no kind" : "none";
    }
}
