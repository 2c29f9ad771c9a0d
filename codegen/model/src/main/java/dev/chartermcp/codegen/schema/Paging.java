package dev.chartermcp.codegen.schema;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Continuation;
import dev.chartermcp.spi.contract.Marks;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a tool gains so that the server can cut its result to fit, and the caller can fetch the rest. */
public final class Paging {
    private Paging() {}

    /** The pageable arrays that the server can reach: those under object properties alone. */
    public static Stream<Schema> arraysIn(Schema output) {
        return output.marked(Marks.PAGEABLE)
                ? Stream.of(output)
                : output.properties().values().stream().flatMap(Paging::arraysIn);
    }

    public static Schema withOffset(Schema input) {
        Schema offset = typed("integer", input)
                .edit(keywords -> keywords.put("minimum", 0).put("description", "Prefer cursor."));
        return input.withProperty(Marks.OFFSET_ARGUMENT, offset);
    }

    /** Every tool lists this, so its description is short. The notice that gives a cursor says how to use it. */
    public static Schema withCursor(Schema strictInput, Set<String> retiredArguments) {
        // An input that takes any name may well be sent the usual one.
        String name = freeName(
                Continuation.CURSOR,
                each -> mentions(strictInput, each)
                        || retiredArguments.contains(each)
                        || (each.equals(Continuation.CURSOR) && !strictInput.isClosed()));
        return strictInput.withProperty(name, added(typed("string", strictInput), "If truncated."));
    }

    /** Unless the tool is {@code paged} the notice has no type, since a reply may have an undeclared field of its name. */
    public static Schema withNotice(Schema output, boolean paged) {
        Schema notice = paged
                ? typed("object", output)
                        .withProperty("omitted", typed("integer", output))
                        .withProperty("nextOffset", typed("integer", output))
                        .withProperty(Continuation.CURSOR, typed("string", output))
                        .withProperty("at", typed("string", output))
                        .withProperty("hint", typed("string", output))
                : Schema.anyJson(output.name(), output.at());
        Schema noticed = output.withProperty(
                freeName(Marks.TRUNCATED_FIELD, each -> mentions(output, each)),
                added(notice, "Present if the result was cut short to fit. Its cursor fetches the next page."));
        return output.has(Applicator.ADDITIONAL_PROPERTIES) ? withRoomForAsides(noticed) : noticed;
    }

    /** The values of a map have a type, which the other fields that the server may add would break. They follow the notice. */
    private static Schema withRoomForAsides(Schema map) {
        Schema any = Schema.anyJson(map.name(), map.at());
        return map.withProperty(
                        freeName(Marks.UNEXPECTED_FIELD, each -> mentions(map, each)),
                        added(any, "Values that are not as described, by JSON pointer."))
                .withProperty(
                        freeName(Marks.HEADERS_FIELD, each -> mentions(map, each)),
                        added(any, "Links and counts that came with the reply."));
    }

    /** For comparing versions. A cursor lasts minutes, and its notice says under which name to send it. */
    public static Schema withoutContinuation(Schema enforced) {
        return enforced.without(property -> property.marked(Continuation.MARK));
    }

    /** {@code cursor}, then {@code resultCursor}, then {@code resultCursor2}, and so on. */
    private static String freeName(String usual, Predicate<String> taken) {
        String other = "result" + StringUtils.capitalize(usual);
        return Stream.concat(
                        Stream.of(usual, other),
                        Stream.iterate(2, number -> number + 1).map(number -> other + number))
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }

    private static boolean mentions(Schema object, String name) {
        return object.properties().containsKey(name)
                || object.requires(name)
                || Applicator.COMBINATORS.stream()
                        .flatMap(combinator -> object.all(combinator).values().stream())
                        .anyMatch(alternative -> mentions(alternative, name));
    }

    private static Schema added(Schema schema, String description) {
        return schema.edit(keywords -> keywords.put("description", description).put(Continuation.MARK, true));
    }

    private static Schema typed(String type, Schema owner) {
        return new Schema(owner.name(), owner.at(), Json.object().put("type", type), Map.of());
    }
}
