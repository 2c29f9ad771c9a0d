package dev.chartermcp.common;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/**
 * Tests of a key that take time in proportion to its length, whatever pattern a user writes. One that cannot be used
 * throws {@link InvalidPatternException}.
 */
public final class KeyPatterns {
    private static final int MAX_INSTRUCTIONS = 5_000;
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}");

    /** The estimate takes every repeated group to hold the whole expression, so it is allowed more. */
    private static final int MAX_ESTIMATE = 10 * MAX_INSTRUCTIONS;

    private KeyPatterns() {}

    /** Redis's globs: {@code *}, {@code ?}, {@code [a-c]}, {@code [^a]}, and a backslash before a literal. */
    public static Predicate<String> glob(String glob) {
        StringBuilder regex = new StringBuilder();
        int[] characters = glob.codePoints().toArray();
        int setStart = -1;
        for (int i = 0; i < characters.length; i++) {
            int character = characters[i];
            boolean inSet = setStart >= 0;
            if (character == '\\' && i + 1 < characters.length) {
                regex.append(literal(characters[++i]));
            } else if (!inSet && (character == '*' || character == '?')) {
                regex.append(character == '*' ? ".*" : ".");
            } else if (character == (inSet ? ']' : '[')) {
                regex.appendCodePoint(character);
                setStart = inSet ? -1 : i;
            } else if (inSet && (character == '-' || (character == '^' && i == setStart + 1))) {
                regex.appendCodePoint(character);
            } else {
                regex.append(literal(character));
            }
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL)::matches;
        } catch (PatternSyntaxException badSet) {
            throw new InvalidPatternException(
                    "pattern has a [set] that is unclosed, empty or backwards. Write \\[ to match a bracket.");
        }
    }

    /** What every key that matches {@code glob} starts with. */
    public static String prefixOf(String glob) {
        return glob.split("[*?\\[\\\\]", 2)[0];
    }

    /** Matches anywhere in a key, unless it is anchored. */
    public static Predicate<String> regex(String regex) {
        refuseNestedRepeats(regex);
        try {
            Pattern pattern = Pattern.compile(regex);
            if (pattern.programSize() > MAX_INSTRUCTIONS) {
                throw tooLarge();
            }
            return key -> pattern.matcher(key).find();
        } catch (PatternSyntaxException invalid) {
            throw new InvalidPatternException(
                    "regex is not valid: %s. The syntax is RE2's, without lookaround or backreferences."
                            .formatted(invalid.getDescription()));
        }
    }

    /** The compiler writes a counted repeat out in full, so nested ones would fill the heap before they could be measured. */
    private static void refuseNestedRepeats(String regex) {
        long atoms = regex.length();
        long copies = 1;
        Matcher repeat = REPEAT.matcher(regex);
        while (repeat.find()) {
            String most = repeat.group(3) == null || repeat.group(3).isEmpty() ? repeat.group(2) : repeat.group(3);
            int count = Math.max(1, Integer.parseInt(most));
            if (repeat.group(1) == null) {
                atoms += count;
            } else {
                copies *= count;
            }
            if (atoms * copies > MAX_ESTIMATE) {
                throw tooLarge();
            }
        }
    }

    private static InvalidPatternException tooLarge() {
        return new InvalidPatternException("regex repeats too much. Use + or * in place of large counts.");
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
