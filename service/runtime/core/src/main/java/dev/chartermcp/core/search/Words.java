package dev.chartermcp.core.search;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Splits prose and names alike, so that {@code repoListBranches} has the words of "repo list branches". */
final class Words {
    /** Scripts without spaces go by the character. Capitals are a word of their own, as in "GPGKeys" and "URLs". */
    private static final Pattern WORD = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]"
            + "|\\p{Lu}{2,}s?(?!\\p{Ll})|\\p{Lu}?[\\p{Ll}\\p{M}]+|\\p{Lu}|\\p{N}+"
            + "|[\\p{L}\\p{M}&&[^\\p{Lu}\\p{Ll}\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]]+");

    private static final Pattern CLITIC = Pattern.compile("(?i)(?<=\\p{L})['’](s|re|ve|ll|d|m)\\b");

    private Words() {}

    /** In lower case, without accents. */
    static List<String> of(String text) {
        String plain = StringUtils.isAsciiPrintable(text) ? text : StringUtils.stripAccents(text);
        if (StringUtils.containsAny(plain, '\'', '’')) {
            plain = StringUtils.replaceChars(CLITIC.matcher(plain).replaceAll(""), "'’", "");
        }
        return WORD.matcher(plain)
                .results()
                .map(MatchResult::group)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    static List<String> stemsOf(String text) {
        return of(text).stream().map(Stem::of).toList();
    }
}
