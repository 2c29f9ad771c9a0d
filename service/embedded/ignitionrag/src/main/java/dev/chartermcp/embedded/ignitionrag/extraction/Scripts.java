package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.regex.Pattern;

/** Writes superscripts and subscripts in plain text, where 10<sup>6</sup> must not become 106. */
final class Scripts {
    /** The endings of ordinals and titles, bracketed notes and signs such as ® read the same on the line. */
    private static final Pattern SAME_ON_THE_LINE = Pattern.compile(
            "st|nd|rd|th|ers?|[èe]?res?|(?:i?[èe]me|e)s?|[oa]|mes?|lles?|TM|\\[.*]|[^\\p{L}\\p{N}+−-]*+");

    private static final Pattern ONE_TERM = Pattern.compile("[+−-]?[\\p{L}\\p{N}]*+");

    private Scripts() {}

    static String raised(String words) {
        String script = words.strip();
        return SAME_ON_THE_LINE.matcher(script).matches() ? words : words.replace(script, "^" + grouped(script));
    }

    /** People type CO2 without a mark, so it gets none. */
    static String lowered(CharSequence before, String words) {
        boolean afterLetter = !before.isEmpty() && Character.isLetter(before.charAt(before.length() - 1));
        String script = words.strip();
        return script.isEmpty() || (afterLetter && script.matches("\\d++"))
                ? words
                : words.replace(script, "_" + grouped(script));
    }

    static String grouped(String words) {
        return ONE_TERM.matcher(words).matches() ? words : "(" + words + ")";
    }
}
