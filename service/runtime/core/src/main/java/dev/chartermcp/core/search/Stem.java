package dev.chartermcp.core.search;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What the forms of an English word have in common. It removes only inflections: "reviewer" and "review" are two things
 * in an API, so their likeness is left to {@link #root}.
 */
final class Stem {
    private static final List<String> DERIVATIONS = List.of(
            "ification",
            "ibility",
            "ability",
            "ership",
            "ation",
            "ator",
            "ment",
            "ship",
            "ibl",
            "abl",
            "ifi",
            "ion",
            "ial",
            "ison",
            "iti",
            "eri",
            "er",
            "or",
            "at",
            "al",
            "e");
    private static final Pattern BRITISH = Pattern.compile("(?<=.{3})is(?=(e|es|ed|ing|ations?)$)");
    private static final int SHORTEST_ROOT = 4;

    private Stem() {}

    static String of(String word) {
        if (word.length() < 3) {
            return word;
        }
        String stem = word.contains("is") ? BRITISH.matcher(word).replaceFirst("iz") : word;
        if (stem.endsWith("s") && !stem.endsWith("ss") && !stem.endsWith("us")) {
            stem = StringUtils.chop(stem);
        }
        // "Setting" is no form of "set" here.
        if (stem.endsWith("ing") && !stem.equals("setting")) {
            stem = without(stem, 3);
        } else if (stem.endsWith("ed") && !stem.endsWith("eed")) {
            stem = without(stem, 2);
        }
        if (stem.length() > 3 && stem.endsWith("e") && !isShort(StringUtils.chop(stem))) {
            stem = StringUtils.chop(stem);
        }
        if (stem.length() > 5 && stem.endsWith("ll")) {
            stem = StringUtils.chop(stem);
        }
        return stem.length() > 3 && stem.endsWith("y") ? StringUtils.chop(stem) + "i" : stem;
    }

    /** What the stems of one family share, as those of "assign", "assignee" and "assignment" do. */
    static String root(String stem) {
        for (String ending : DERIVATIONS) {
            if (stem.endsWith(ending) && stem.length() - ending.length() >= SHORTEST_ROOT) {
                return root(stem.substring(0, stem.length() - ending.length()));
            }
        }
        return stem;
    }

    /** "Starred" gives "star", and "noted" gives "note". */
    private static String without(String word, int ending) {
        String rest = word.substring(0, word.length() - ending);
        if (rest.length() < 3 || !StringUtils.containsAny(rest, "aeiouy")) {
            return word;
        }
        char last = rest.charAt(rest.length() - 1);
        if (rest.length() > 3 && last == rest.charAt(rest.length() - 2) && "lsfz".indexOf(last) < 0) {
            return StringUtils.chop(rest);
        }
        return isShort(rest) ? rest + "e" : rest;
    }

    /** One syllable with a short vowel, after which an "e" makes another word: "plan" and "plane". */
    private static boolean isShort(String stem) {
        int vowel = StringUtils.indexOfAny(stem, "aeiou");
        return vowel > 0 && vowel == stem.length() - 2 && "aeiouwxy".indexOf(stem.charAt(vowel + 1)) < 0;
    }
}
