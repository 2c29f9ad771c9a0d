package dev.chartermcp.embedded.ignitionrag.evaluations;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.EvaluatedQuestion;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.evaluations.Wording.Word;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides, with no model, whether a passage is a right one for a question. */
final class Expectation {
    /** How far a number may stand from what it counts, as in "30 full calendar days". */
    private static final int REACH = 3;

    private Expectation() {}

    /** The test for a right passage, unless the question gives nothing to test with. */
    static Optional<Predicate<Passage>> of(EvaluatedQuestion question) {
        String chunkId = question.getSourceChunkId();
        if (chunkId != null) {
            return Optional.of(passage -> chunkId.equals(passage.getId()));
        }
        Stream<Predicate<Passage>> source = Stream.ofNullable(question.getExpectedSource())
                .map(name -> passage -> name.equals(passage.getSource()));
        Stream<Predicate<Passage>> content = ofContent(question).stream()
                .map(test -> passage -> test.test(Wording.of(requireNonNullElse(passage.getContent(), ""))));
        return Stream.concat(source, content).reduce(Predicate::and);
    }

    private static Optional<Predicate<Wording>> ofContent(EvaluatedQuestion question) {
        List<List<Word>> keywords = Lists.orEmpty(question.getExpectedKeywords()).stream()
                .map(keyword -> Wording.of(keyword).words())
                .filter(words -> !words.isEmpty())
                .toList();
        if (!keywords.isEmpty()) {
            return Optional.of(passage -> keywords.stream().allMatch(phrase -> holds(passage.words(), phrase)));
        }
        Wording answer = Wording.of(requireNonNullElse(question.getExpectedAnswer(), ""));
        return answer.words().isEmpty()
                ? Optional.empty()
                : Optional.of(passage -> holdsMostOf(answer, passage.words()) && holdsQuantities(answer, passage));
    }

    private static boolean holds(List<Word> words, List<Word> phrase) {
        return IntStream.rangeClosed(0, words.size() - phrase.size())
                .anyMatch(start -> IntStream.range(0, phrase.size())
                        .allMatch(i -> phrase.get(i).isLike(words.get(start + i))));
    }

    /** Two thirds of the answer's letters. Counting letters keeps "the" and "of" from deciding. */
    private static boolean holdsMostOf(Wording answer, List<Word> words) {
        List<Word> expected = answer.words().stream().distinct().toList();
        return letters(expected.stream().filter(word -> words.stream().noneMatch(word::isLike))) * 3
                <= letters(expected.stream());
    }

    private static boolean holdsQuantities(Wording answer, Wording passage) {
        return answer.clauses().stream()
                .allMatch(expected -> numbers(expected)
                        .allMatch(at -> passage.clauses().stream()
                                .anyMatch(clause -> numbers(clause)
                                        .anyMatch(found -> expected.get(at).isLike(clause.get(found))
                                                && unit(expected, at).stream()
                                                        .allMatch(unit -> isUnit(unit, clause, found))))));
    }

    /** What the number at this place counts or names: "$30", "30 days", "room 30". */
    private static Optional<Word> unit(List<Word> clause, int number) {
        Optional<Word> before = near(clause, number, -1).limit(1).findFirst();
        Optional<Word> after = near(clause, number, 1).limit(1).findFirst();
        return before.filter(Expectation::isCurrency)
                .or(() -> after.filter(word -> !word.stems().isEmpty()))
                .or(() -> before.filter(word -> !word.stems().isEmpty()));
    }

    /** A word before the number counts only if it is not the unit of another, as "days" is in "14 days or 30 euros". */
    private static boolean isUnit(Word unit, List<Word> clause, int number) {
        List<Word> before = near(clause, number, -1).toList();
        int previous = number - before.size() - 1;
        boolean claimed = previous >= 0 && clause.get(previous).isNumber();
        return near(clause, number, 1).limit(isCurrency(unit) ? 1 : REACH).anyMatch(unit::isLike)
                || before.stream()
                        .limit(isCurrency(unit) ? 1 : Math.max(0, before.size() - (claimed ? 1 : 0)))
                        .anyMatch(unit::isLike);
    }

    /** The words on one side of a number, nearest first, as far as the next number. */
    private static Stream<Word> near(List<Word> clause, int number, int direction) {
        return IntStream.iterate(number + direction, i -> i >= 0 && i < clause.size(), i -> i + direction)
                .limit(REACH)
                .mapToObj(clause::get)
                .takeWhile(word -> !word.isNumber());
    }

    private static IntStream numbers(List<Word> clause) {
        return IntStream.range(0, clause.size()).filter(i -> clause.get(i).isNumber());
    }

    private static boolean isCurrency(Word word) {
        return word.text().matches("\\p{Sc}");
    }

    private static int letters(Stream<Word> words) {
        return words.mapToInt(word -> word.text().length()).sum();
    }
}
