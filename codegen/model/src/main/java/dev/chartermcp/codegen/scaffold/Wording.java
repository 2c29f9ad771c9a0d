package dev.chartermcp.codegen.scaffold;

import com.google.common.base.CharMatcher;
import dev.chartermcp.codegen.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Names and prose made from an operation's own. */
public final class Wording {
    private static final int MAX_NAME = 40;

    /** Where joining words as they are written would lose or invent a boundary between them. */
    private static final Pattern CAPITALS = Pattern.compile("^\\P{Alnum}*\\p{Lu}{2}|\\p{Lu}{2}\\P{Alnum}+\\p{Lu}{2}");

    private static final CharMatcher NOT_ASCII = CharMatcher.ascii().negate();

    private Wording() {}

    /** A foreign id as a member's name: {@code pets.create} gives {@code petsCreate}, and {@code GET_NOTE} {@code getNote}. */
    static String operationId(String foreign) {
        return Names.member(CAPITALS.matcher(foreign).find() ? String.join(" ", words(foreign)) : foreign);
    }

    /** {@code updateMemoryTTL} gives {@code update_memory_ttl}. */
    public static String toolName(String text) {
        String words = String.join("_", asciiWords(text));
        return StringUtils.stripEnd(
                StringUtils.left(words.matches("[a-z].*") ? words : "call_" + words, MAX_NAME), "_");
    }

    /** {@code name}, numbered if need be so that its {@linkplain #keyOf key} is new to {@code taken}, which gains it. */
    public static String claim(String name, Set<String> taken) {
        String free = name;
        for (int n = 2; !taken.add(keyOf(free)); n++) {
            free = StringUtils.left(name, MAX_NAME - String.valueOf(n).length()) + n;
        }
        return free;
    }

    /** Names with the same key would be one Java class, or one file. */
    public static String keyOf(String name) {
        return Names.pascal(name).toLowerCase(Locale.ROOT);
    }

    /** {@code pet_id} gives {@code Pet id}. */
    public static String title(String name) {
        return StringUtils.capitalize(String.join(" ", words(name)));
    }

    static String fitted(String prose, int limit) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(prose), limit);
    }

    /** Without accents, and without the words of other scripts. */
    static List<String> asciiWords(String text) {
        return words(NOT_ASCII.replaceFrom(
                CharMatcher.ascii().matchesAllOf(text) ? text : StringUtils.stripAccents(text), ' '));
    }

    /** In lower case. */
    static List<String> words(String text) {
        int[] letters = text.codePoints().toArray();
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= letters.length; i++) {
            boolean isGap = i == letters.length || !Character.isLetterOrDigit(letters[i]);
            if (isGap || startsWord(letters, i)) {
                if (i > start) {
                    words.add(new String(letters, start, i - start).toLowerCase(Locale.ROOT));
                }
                start = isGap ? i + 1 : i;
            }
        }
        return words;
    }

    /** A capital does after a small letter or a digit, and after another capital if two small letters follow. */
    private static boolean startsWord(int[] letters, int i) {
        return is(Character.UPPERCASE_LETTER, letters, i)
                && (is(Character.LOWERCASE_LETTER, letters, i - 1)
                        || is(Character.DECIMAL_DIGIT_NUMBER, letters, i - 1)
                        || (is(Character.UPPERCASE_LETTER, letters, i - 1)
                                && is(Character.LOWERCASE_LETTER, letters, i + 1)
                                && is(Character.LOWERCASE_LETTER, letters, i + 2)));
    }

    private static boolean is(int category, int[] letters, int i) {
        return i >= 0 && i < letters.length && Character.getType(letters[i]) == category;
    }
}
