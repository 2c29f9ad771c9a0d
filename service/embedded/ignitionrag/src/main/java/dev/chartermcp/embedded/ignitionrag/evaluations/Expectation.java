package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuestion;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides, with no model, whether a passage is a right one for a question. */
final class Expectation {
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");

    /** Scripts that put no spaces between words are compared a character at a time. */
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

    private static final Pattern WORD = Pattern.compile("[%1$s]|[\\p{L}\\p{N}&&[^%1$s]]+".formatted(UNSPACED));

    private Expectation() {}

    /** The test for a right passage, unless the question gives nothing to test with. */
    static Optional<Predicate<Passage>> of(EvaluatedQuestion question) {
        String chunkId = question.getSourceChunkId();
        if (chunkId != null) {
            return Optional.of(passage -> chunkId.equals(passage.getId()));
        }
        List<String> keywords = Lists.orEmpty(question.getExpectedKeywords()).stream()
                .map(Expectation::words)
                .filter(words -> !words.isEmpty())
                .map(Expectation::phrase)
                .toList();
        if (!keywords.isEmpty()) {
            return Optional.of(passage -> keywords.stream().allMatch(spaced(passage)::contains));
        }
        Set<String> expected = new HashSet<>(words(question.getExpectedAnswer()));
        return expected.isEmpty() ? Optional.empty() : Optional.of(passage -> holdsMostOf(expected, passage));
    }

    /** Two thirds of the answer's letters and all its numbers. Counting letters keeps "the" and "of" from deciding. */
    private static boolean holdsMostOf(Set<String> expected, Passage passage) {
        Set<String> missing = new HashSet<>(expected);
        missing.removeAll(new HashSet<>(words(passage.getContent())));
        return missing.stream().noneMatch(Expectation::isNumber) && letters(missing) * 3 <= letters(expected);
    }

    /** A keyword starts at a word and may end inside one, so "refund" finds "refunds"; but "30" is not in "300". */
    private static String phrase(List<String> words) {
        return " " + String.join(" ", words) + (isNumber(words.get(words.size() - 1)) ? " " : "");
    }

    private static String spaced(Passage passage) {
        return " " + String.join(" ", words(passage.getContent())) + " ";
    }

    private static List<String> words(@Nullable String text) {
        String plain = MARKS.matcher(Normalizer.normalize(requireNonNullElse(text, ""), Normalizer.Form.NFKD))
                .replaceAll("");
        return WORD.matcher(plain.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .toList();
    }

    private static boolean isNumber(String word) {
        return Character.isDigit(word.charAt(word.length() - 1));
    }

    private static int letters(Set<String> words) {
        return words.stream().mapToInt(String::length).sum();
    }
}
