package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Names;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Names and prose made from an operation's own. */
final class Wording {
    private static final int MAX_NAME = 40;

    /** Where joining words as they are written would lose or invent a boundary between them. */
    private static final Pattern CAPITALS = Pattern.compile("^\\P{Alnum}*\\p{Lu}{2}|\\p{Lu}{2}\\P{Alnum}+\\p{Lu}{2}");

    private Wording() {}

    /** A foreign id as a member's name: {@code pets.create} gives {@code petsCreate}, and {@code GET_NOTE} {@code getNote}. */
    static String operationId(String foreign) {
        return Names.member(CAPITALS.matcher(foreign).find() ? String.join(" ", words(foreign)) : foreign);
    }

    /** {@code updateMemoryTTL} gives {@code update_memory_ttl}. */
    static String toolName(String text) {
        String words = String.join("_", asciiWords(text));
        return StringUtils.stripEnd(
                StringUtils.left(words.matches("[a-z].*") ? words : "call_" + words, MAX_NAME), "_");
    }

    /** {@code name}, numbered if need be so that it is new to {@code taken}. */
    static String claim(String name, Set<String> taken) {
        String free = name;
        for (int n = 2; !taken.add(Names.pascal(free).toLowerCase(Locale.ROOT)); n++) {
            free = StringUtils.left(name, MAX_NAME - String.valueOf(n).length()) + n;
        }
        return free;
    }

    /** {@code pet_id} gives {@code Pet id}. */
    static String title(String name) {
        return StringUtils.capitalize(String.join(" ", words(name)));
    }

    static String fitted(String prose, int limit) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(prose), limit);
    }

    /** Without accents, and without the words of other scripts. */
    static List<String> asciiWords(String text) {
        return words(StringUtils.stripAccents(text).replaceAll("[^A-Za-z0-9]", " "));
    }

    /** In lower case. */
    static List<String> words(String text) {
        return Stream.of(text.split(
                        "[^\\p{L}\\p{Nd}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
