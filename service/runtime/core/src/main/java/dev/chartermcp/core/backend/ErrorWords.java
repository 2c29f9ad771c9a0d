package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.Pointer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * What a backend said of a failure, in whatever shape: bounded, and with no secret or stack trace.
 *
 * @param message empty if it said nothing that reads as one
 * @param details the rest of a JSON body
 */
record ErrorWords(String message, @Nullable ObjectNode details) {
    static final int MAX_MESSAGE = 2_000;
    static final ErrorWords NONE = new ErrorWords("", null);

    private static final int MAX_DETAILS = 8_000;
    private static final List<Pointer> USUAL_MESSAGE = Stream.of(
                    "/error",
                    "/title",
                    "/message",
                    "/detail",
                    "/error_description",
                    "/error/message",
                    "/errorMessage",
                    "/msg",
                    "/Message")
            .map(Pointer::of)
            .toList();
    private static final Pattern STACK_FIELD = Pattern.compile("(?i)(call)?stack|(stack_?|back)?trace|traceback");
    private static final Pattern STACK_FRAMES = Pattern.compile(
            "(?s)\\R[ \\t]++at .*|Traceback \\(most recent call last\\):(?:\\R[ \\t][^\\r\\n]*+)*+\\R?");

    static ErrorWords of(BackendReply reply, ErrorShape shape, SecretMask secrets) {
        JsonNode body = reply.jsonIfAny();
        if (body.isContainer()) {
            return ofJson(body, shape, secrets);
        }
        if (body.isNull()) {
            return NONE;
        }
        String text = body.stringValueOpt().orElseGet(() -> textOf(reply)).strip();
        if (text.startsWith("<")) {
            return new ErrorWords(MarkupGist.of(text, secrets), null);
        }
        String message = shown(text, secrets);
        return isBinary(message) ? NONE : new ErrorWords(message, null);
    }

    static String textOf(BackendReply reply) {
        try {
            return reply.text().strip();
        } catch (ToolException unreadable) {
            return "";
        }
    }

    private static ErrorWords ofJson(JsonNode body, ErrorShape shape, SecretMask secrets) {
        List<Pointer> declared = textsAmong(shape.message(), body);
        List<Pointer> places = declared.isEmpty() ? textsAmong(USUAL_MESSAGE, body) : declared;
        String message = places.stream()
                .map(place -> shown(place.in(body).stringValue(), secrets))
                .distinct()
                .collect(Collectors.joining(": "));

        ObjectNode rest = body instanceof ObjectNode object ? object.deepCopy() : Json.object();
        if (body.isArray() && !body.isEmpty()) {
            rest.set("errors", body.deepCopy());
        }
        places.forEach(place -> remove(rest, place.path()));
        removeMarks(rest, shape);
        if (shape.details().in(rest) instanceof ObjectNode nested) {
            remove(rest, shape.details().path());
            nested.forEachEntry((name, value) -> rest.set(rest.has(name) ? "details." + name : name, value));
        }
        removeStacks(rest);
        return new ErrorWords(
                StringUtils.abbreviate(message, "…", MAX_MESSAGE + 1), rest.isEmpty() ? null : bounded(rest, secrets));
    }

    private static List<Pointer> textsAmong(List<Pointer> places, JsonNode body) {
        return places.stream()
                .filter(place -> !place.in(body).stringValue("").isBlank())
                .toList();
    }

    /** What the error's own code already says. A code that is nested, or unfit to be one, stays with the details. */
    private static void removeMarks(ObjectNode body, ErrorShape shape) {
        Stream.concat(
                        shape.code().stream()
                                .filter(place -> BackendException.codeAmong(Stream.of(place.in(body)))
                                        .isPresent()),
                        shape.failures().stream().map(ErrorShape.Failure::pointer))
                .map(Pointer::path)
                .filter(place -> place.tail().matches())
                .forEach(place -> remove(body, place));
        if (body.path("status").isNumber()) {
            body.remove("status");
        }
    }

    private static void remove(ObjectNode body, JsonPointer place) {
        if (body.at(place.head()) instanceof ObjectNode parent) {
            parent.remove(place.last().getMatchingProperty());
            if (parent.isEmpty() && !place.head().matches()) {
                remove(body, place.head());
            }
        }
    }

    private static void removeStacks(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties()
                    .removeIf(field -> STACK_FIELD.matcher(field.getKey()).matches());
        }
        value.forEach(ErrorWords::removeStacks);
    }

    private static ObjectNode bounded(ObjectNode details, SecretMask secrets) {
        String text = details.toString();
        return text.length() > MAX_DETAILS
                ? Json.object().put("beginning", secrets.blank(text, MAX_DETAILS / 2))
                : cleaned(details, secrets).asObject();
    }

    private static JsonNode cleaned(JsonNode value, SecretMask secrets) {
        if (value.isObject()) {
            ObjectNode object = Json.object();
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                object.set(secrets.blank(field.getKey()), cleaned(field.getValue(), secrets));
            }
            return object;
        }
        if (value.isArray()) {
            ArrayNode array = Json.array();
            value.forEach(item -> array.add(cleaned(item, secrets)));
            return array;
        }
        return value.isString() || (value.isNumber() && secrets.isIn(value.asString()))
                ? StringNode.valueOf(withoutFrames(secrets.blank(value.asString())))
                : value;
    }

    private static String shown(String text, SecretMask secrets) {
        return withoutFrames(secrets.blank(text, MAX_MESSAGE)).strip();
    }

    private static String withoutFrames(String text) {
        return STACK_FRAMES.matcher(text).replaceAll("");
    }

    private static boolean isBinary(String text) {
        return text.chars().anyMatch(character -> character < '\t');
    }
}
