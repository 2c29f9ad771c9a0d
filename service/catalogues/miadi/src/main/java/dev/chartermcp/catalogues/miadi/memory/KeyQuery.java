package dev.chartermcp.catalogues.miadi.memory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.catalogues.miadi.spaces.PrivateNames;
import dev.chartermcp.common.InvalidPatternException;
import dev.chartermcp.common.KeyPatterns;
import dev.chartermcp.spi.ToolException;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which names a caller asks for.
 *
 * @param glob what the backend is asked to match
 * @param matches the whole test, which is made here. The backend would make it on other users' keys, and on the caller's with
 *     their prefix
 */
record KeyQuery(String glob, Predicate<String> matches) {
    private static final String ANY = "*";
    private static final int TERM_CHARACTERS_IN_GLOB = 64;

    static KeyQuery matching(@Nullable String pattern, @Nullable String regex) {
        String glob = requireNonNullElse(pattern, ANY);
        try {
            Predicate<String> matches = KeyPatterns.glob(glob);
            return new KeyQuery(glob, regex == null ? matches : matches.and(KeyPatterns.regex(regex)));
        } catch (InvalidPatternException unusable) {
            throw new ToolException(
                    "INVALID_ARGUMENTS", requireNonNull(unusable.getMessage()), "Correct it and call again.");
        }
    }

    /** Names that hold {@code term} in any letter case. */
    static KeyQuery containing(String term) {
        String wanted = term.toLowerCase(Locale.ROOT);
        String glob = wanted.chars()
                .limit(TERM_CHARACTERS_IN_GLOB)
                .mapToObj(KeyQuery::inAnyCase)
                .collect(Collectors.joining("", ANY, ANY))
                .replaceAll("\\*+", ANY);
        return new KeyQuery(glob, name -> name.toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** Whether the glob could match someone's private key. */
    boolean reachesPrivateKeys() {
        return PrivateNames.MARK.startsWith(KeyPatterns.prefixOf(glob));
    }

    /** Redis matches bytes, so only ASCII narrows the glob. İ and the Kelvin sign are capitals of i and k. */
    private static String inAnyCase(int character) {
        if (character > 'z' || character == 'i' || character == 'k' || !Character.isLetterOrDigit(character)) {
            return ANY;
        }
        return "[%c%c]".formatted(character, Character.toUpperCase(character));
    }
}
