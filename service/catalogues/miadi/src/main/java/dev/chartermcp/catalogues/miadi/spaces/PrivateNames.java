package dev.chartermcp.catalogues.miadi.spaces;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One user's keys and agent ids, as the backend knows them. The prefix holds a hash of the user's id, so it has one
 * length and no character that a pattern would read.
 */
public final class PrivateNames {
    /** How every private name starts. */
    public static final String MARK = "charter-private:";

    /** A regular expression for all other names. It has no lookahead, so that RE2 reads it as JavaScript does. */
    public static final String NOT_PRIVATE = "^" + notStartingWith(MARK);

    private static final int HASH_DIGITS = 32;

    /** A backend may trim a name or fold its case, so what could become private that way counts too. */
    private static final Pattern MARKED =
            Pattern.compile("[\\p{Z}\\p{C}]*+" + MARK, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    private final String prefix;

    PrivateNames(String userId) {
        prefix = MARK + Digests.sha256(userId).substring(0, HASH_DIGITS) + ":";
    }

    public static boolean isPrivate(String stored) {
        return MARKED.matcher(stored).lookingAt();
    }

    /** Fails with a tool error if {@code name}, which a caller gave in {@code argument}, starts as private names do. */
    public static void refuseIn(String argument, @Nullable String name) {
        if (name != null && isPrivate(name)) {
            throw new ToolException(
                    "INVALID_ARGUMENTS",
                    "%s cannot start with \"%s\", which is reserved.".formatted(argument, MARK),
                    "Nothing was changed. Use a name that starts differently.");
        }
    }

    /** What the backend calls this user's {@code name}. It serves for a glob too. */
    public String stored(String name) {
        return prefix + name;
    }

    /** What the user calls those of the backend's names that are theirs. */
    public Stream<String> namesIn(List<String> stored) {
        return stored.stream().filter(one -> one.startsWith(prefix)).map(one -> one.substring(prefix.length()));
    }

    /** A reply about one name, as the user sees it. What they stored or were sent stays as it is. */
    public <T> T shown(T reply, Class<T> type) {
        ObjectNode fields = Json.MAPPER.valueToTree(reply);
        for (String field : List.copyOf(fields.propertyNames())) {
            JsonNode value = fields.get(field);
            switch (field) {
                case "value", "preview", "events" -> {}
                case "key", "agentId" -> namesIn(List.of(value.asString(""))).forEach(name -> fields.put(field, name));
                default -> fields.set(field, removeFrom(value));
            }
        }
        return Json.MAPPER.treeToValue(fields, type);
    }

    String removeFrom(String text) {
        return text.replace(prefix, "");
    }

    JsonNode removeFrom(JsonNode value) {
        return Json.MAPPER.readTree(removeFrom(value.toString()));
    }

    private static String notStartingWith(String text) {
        String further = text.length() == 1 ? "" : "|" + text.charAt(0) + notStartingWith(text.substring(1));
        return "(?:$|[^" + text.charAt(0) + "]" + further + ")";
    }
}
