package dev.chartermcp.embedded.ignitionrag.evaluations;

import dev.chartermcp.embedded.ignitionrag.index.Language;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A text as the words that carry its meaning. A number, a sign, {@code --lock} and {@code C++} are each one word. */
record Wording(List<List<Word>> clauses) {
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern STRUCK = Pattern.compile("~~[^~]*+~~");
    private static final Pattern POWER = Pattern.compile("(?<=\\d)(?=[⁰¹²³⁴-⁹⁻])");
    private static final Pattern CLAUSE_END = Pattern.compile("[.,;!?](?:\\s|$)|[|。]");
    private static final Pattern THOUSANDS =
            Pattern.compile("(?<![\\d.,:/-])[1-9]\\d{0,2}+(?:[, ]\\d{3}(?!\\d)){1,6}+");

    /** Scripts that put no spaces between words are compared a character at a time. */
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

    private static final Pattern WORD = Pattern.compile(String.join(
            "|",
            "[" + UNSPACED + "\\p{Sc}%]",
            "(?:(?<![\\p{L}\\d%-])-)?\\d++(?:[.,:/^]-?\\d++){0,8}+",
            "(?<![\\p{L}\\d.-])(?:--?|\\.)\\p{L}[\\p{L}\\d_-]*+",
            "[\\p{L}&&[^" + UNSPACED + "]]++(?:_[\\p{L}\\d][\\p{L}\\d_]*+|[+#]{1,2}+(?![\\p{L}\\d]))?"));

    /** From two up, in English and French. "One" and "un" are seldom counts, and "neuf" is also "new". */
    private static final List<String> SPELLED = List.of(
            "two deux",
            "three trois",
            "four quatre",
            "five cinq",
            "six",
            "seven sept",
            "eight huit",
            "nine",
            "ten dix",
            "eleven onze",
            "twelve douze");

    /** @param stems none for a word too common to search for */
    record Word(String text, List<String> stems) {
        static Word of(String written) {
            for (int i = 0; i < SPELLED.size(); i++) {
                if ((" " + SPELLED.get(i) + " ").contains(" " + written + " ")) {
                    return of(Integer.toString(i + 2));
                }
            }
            if (!written.chars().allMatch(Character::isLetter)) {
                String exact = written.replace(',', '.');
                return new Word(exact, List.of(exact));
            }
            return new Word(
                    written,
                    Stream.of(Language.values())
                            .flatMap(
                                    language -> language.terms(written).stream().map(stem -> language + stem))
                            .toList());
        }

        boolean isNumber() {
            return text.matches("-?\\d.*");
        }

        /** The same word, or another form of it. */
        boolean isLike(Word other) {
            return text.equals(other.text) || stems.stream().anyMatch(other.stems::contains);
        }
    }

    /** What is struck through is no longer said. */
    static Wording of(String text) {
        String said = POWER.matcher(STRUCK.matcher(text).replaceAll(" ")).replaceAll("^");
        String plain = MARKS.matcher(Normalizer.normalize(said, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .replace('−', '-');
        return new Wording(CLAUSE_END
                .splitAsStream(THOUSANDS
                        .matcher(plain)
                        .replaceAll(found -> found.group().replaceAll("\\D", "")))
                .map(clause -> WORD.matcher(clause)
                        .results()
                        .map(word -> Word.of(word.group()))
                        .toList())
                .toList());
    }

    List<Word> words() {
        return clauses.stream().flatMap(List::stream).toList();
    }
}
