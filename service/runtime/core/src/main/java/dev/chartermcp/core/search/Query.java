package dev.chartermcp.core.search;

import static dev.chartermcp.core.search.Vocabulary.ENGLISH;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request in everyday words, taken apart.
 *
 * @param action absent if the request does not say
 * @param sure false if its verb often means another action, as "get" does in "get a token"
 * @param many whether it speaks of several things
 */
record Query(List<Term> terms, @Nullable Action action, boolean sure, boolean many) {
    private static final int LONGEST_PHRASE = 3;
    private static final int FARTHEST_PARTICLE = 5;
    private static final double OF_A_WEAK_WORD = 0.4;
    private static final Pattern PLURAL = Pattern.compile(".*[^su]s");
    private static final Pattern PARTICIPLE = Pattern.compile(".*[^e]ed");
    private static final Pattern UNDOING = Pattern.compile("un(?!read|der|til|i[tqov]).{3,}(?<!ed)");
    private static final Pattern ADVERB = Pattern.compile(".{5,}ly");

    /** A word or a phrase, as stems. */
    record Term(List<String> stems, double weight) {}

    static Query of(List<Word> request) {
        int start = 0;
        while (start < request.size() - 1 && leadsUpToTheVerb(request, start)) {
            start++;
        }
        List<Word> words = request.subList(start, request.size());
        if (words.isEmpty()) {
            return new Query(List.of(), null, false, false);
        }
        Action action = actionAtStart(words);
        return new Query(
                termsOf(words),
                action == null ? plainVerbIn(words) : action,
                !words.get(0).is("unsure"),
                words.stream().anyMatch(Query::speaksOfMany));
    }

    private static List<Term> termsOf(List<Word> words) {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            List<String> phrase = phraseAt(words, i);
            if (phrase.size() > 1) {
                terms.add(new Term(phrase, word.weight()));
            }
            // The "me" of "show me" is not whose things are meant.
            if (!word.is("filler") && !(i == 1 && word.text().equals("me"))) {
                boolean idiom = i == 0 && (word.is("loose") || (phrase.size() > 1 && ENGLISH.actionOf(phrase) != null));
                boolean weak = idiom || word.is("weak") || ENGLISH.isPlainVerb(word.stem());
                terms.add(new Term(List.of(word.stem()), word.weight() * (weak ? OF_A_WEAK_WORD : 1)));
            }
        }
        return terms.stream().distinct().toList();
    }

    /** "How do I" and "can you" do, where "how many" and "do I have" ask for something to be read. */
    private static boolean leadsUpToTheVerb(List<Word> words, int at) {
        Word word = words.get(at);
        String next = words.get(at + 1).text();
        return switch (word.text()) {
            case "how" -> List.of("do", "can", "to").contains(next);
            case "can", "could", "will" -> List.of("you", "i", "we").contains(next);
            case "let" -> List.of("me", "us").contains(next);
            case "try" -> next.equals("to");
            case "do" -> at > 0;
            default ->
                word.is("preamble")
                        || (ADVERB.matcher(word.text()).matches()
                                && ENGLISH.actionOf(List.of(words.get(at + 1).stem())) != null);
        };
    }

    /** The longest phrase of the vocabulary that starts here, or the word alone. The first verb's particle may come later. */
    private static List<String> phraseAt(List<Word> words, int at) {
        for (int end = Math.min(words.size(), at + LONGEST_PHRASE); end > at + 1; end--) {
            List<String> phrase =
                    words.subList(at, end).stream().map(Word::stem).toList();
            if (ENGLISH.knows(phrase)) {
                return phrase;
            }
        }
        String verb = words.get(at).stem();
        for (int i = 2; at == 0 && i < Math.min(words.size(), FARTHEST_PARTICLE + 1); i++) {
            List<String> phrase = List.of(verb, words.get(i).stem());
            if (words.get(i).is("particle") && ENGLISH.knows(phrase)) {
                return phrase;
            }
        }
        return List.of(verb);
    }

    private static @Nullable Action actionAtStart(List<Word> words) {
        Word first = words.get(0);
        Word next = words.get(Math.min(1, words.size() - 1));
        if (first.is("question")) {
            return Action.READ;
        }
        if (first.is("ceasing") && next.text().endsWith("ing")) {
            return Action.DELETE;
        }
        Action known = ENGLISH.actionOf(phraseAt(words, 0));
        known = known == null ? ENGLISH.actionOf(List.of(first.stem())) : known;
        // "Deleted files" are things.
        if (known != null && !PARTICIPLE.matcher(first.text()).matches()) {
            return known;
        }
        if (UNDOING.matcher(first.text()).matches()) {
            return Action.DELETE;
        }
        // There are few verbs for reading, so an unknown one changes something.
        return (next.is("determiner") || next.is("pronoun")) && !first.is("filler") && !first.is("determiner")
                ? Action.WRITE
                : null;
    }

    /** In keywords and names, the verb may be anywhere. */
    private static @Nullable Action plainVerbIn(List<Word> words) {
        return words.stream()
                .filter(word -> word.is("plain"))
                .findFirst()
                .map(word -> ENGLISH.actionOf(List.of(word.stem())))
                .orElse(null);
    }

    private static boolean speaksOfMany(Word word) {
        return word.is("many")
                || (word.weight() == 1
                        && !word.is("filler")
                        && PLURAL.matcher(word.text()).matches());
    }
}
