package dev.chartermcp.core.search;

import static dev.chartermcp.core.search.Vocabulary.ENGLISH;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One word of a request. No character of a request is syntax.
 *
 * @param weight below 1 if it is likelier to be an argument's value than to say which tool is meant
 */
record Word(String text, String stem, double weight) {
    private static final int MAX_WORDS = 48;
    private static final double OF_A_VALUE = 0.35;
    private static final double OF_A_KIND = 0.7;
    private static final Pattern VALUE = Pattern.compile("\\d|\\w[/.@]\\w|^[#@\"“]");
    private static final Pattern FILE = Pattern.compile("[^@:]*\\w\\.[a-z]{1,4}\\W*");
    private static final Pattern EMAIL = Pattern.compile("\\w@\\w");
    private static final Pattern PERSON = Pattern.compile("(\\p{Lu}\\p{Ll}+|\\p{L}+['’]s|@\\w+)\\W*");

    /** A value is followed by its kind, if that shows: a file, an email, or a name that {@code isUnknown} as a word. */
    static List<Word> in(String request, Predicate<String> isUnknown) {
        List<Word> words = new ArrayList<>();
        String[] pieces = request.strip().split("[\\s\\h]+", -1);
        boolean named = false;
        for (String piece : pieces) {
            // Alone, or as a path, it is rather a part of the tool's own name.
            boolean value = pieces.length > 1
                    && !piece.startsWith("/")
                    && VALUE.matcher(piece).find();
            for (String text : Words.of(piece)) {
                named &= !ENGLISH.is("filler", text);
                words.add(of(text, value || named ? OF_A_VALUE : 1));
                named |= ENGLISH.is("naming", text);
            }
            if (words.size() > 1
                    && !words.get(words.size() - 2).is("determiner")
                    && PERSON.matcher(piece).matches()
                    && isUnknown.test(words.get(words.size() - 1).stem())) {
                words.add(of("someone", OF_A_KIND));
            } else if (value && EMAIL.matcher(piece).find()) {
                words.add(of("email", OF_A_KIND));
            } else if (value && FILE.matcher(piece).matches()) {
                words.add(of("file", 1));
            }
        }
        return words.subList(0, Math.min(words.size(), MAX_WORDS));
    }

    /** Whether it is in the vocabulary's list of that name. */
    boolean is(String list) {
        return ENGLISH.is(list, text);
    }

    private static Word of(String text, double weight) {
        return new Word(text, Stem.of(text), weight);
    }
}
