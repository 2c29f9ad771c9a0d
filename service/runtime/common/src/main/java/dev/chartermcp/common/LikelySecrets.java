package dev.chartermcp.common;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds secrets by their look, in a failure that a backend passes on from its own providers. The server knows none of those
 * keys, so this errs towards blanking. It is not for data.
 */
public final class LikelySecrets {
    private static final String BLANK = "[secret]";

    private static final Pattern INTRODUCED = Pattern.compile(
            "(?i)(://(?=[^/\\s@]{1,300}+@)|\\b(?:bearer|basic) (?=\\S{0,40}[\\d=])"
                    + "|(?:key|token|secret|password|pwd|signature|sig)(?: provided)?\\\\?[\"']? ?[=:] ?\\\\?[\"']?)[^\\s@&\"',;]++");
    private static final Pattern WORD = Pattern.compile("[\\w*+-]++");
    private static final Pattern PREFIXED =
            Pattern.compile("(?:[sprg]k|gsk|hf|jina|ign|gh[pousr]|xox[a-z])[-_].+|AIza.+|AKIA.+|eyJ.+");
    private static final Pattern UUID =
            Pattern.compile("(?:\\w{1,12}_)?\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern LONG_RUN = Pattern.compile("\\p{Alnum}{20,}+");
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private LikelySecrets() {}

    public static String blank(String text) {
        return WORD.matcher(INTRODUCED.matcher(text).replaceAll("$1" + BLANK))
                .replaceAll(word -> isKey(word.group()) ? BLANK : Matcher.quoteReplacement(word.group()));
    }

    private static boolean isKey(String word) {
        return PREFIXED.matcher(word).matches()
                || (word.length() >= 20
                        && !UUID.matcher(word).matches()
                        && DIGIT.matcher(word).find()
                        && (word.length() >= 40 || LONG_RUN.matcher(word).find()));
    }
}
