package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts running text at the best break in reach: a paragraph, else a sentence, a line, a word. */
final class Prose {
    static final int MAX_CHARS = 900;
    static final Pattern SENTENCE_END = Pattern.compile("(?<=\\D\\.|[!?…])[\"”»)]?\\s++(?![\\s\\p{Ll}])|[。！？]");

    private static final List<Pattern> BREAKS = List.of(
            Pattern.compile("\\n[ \\t]*+\\n"),
            SENTENCE_END,
            Pattern.compile("\\n|(?<=[.;])\\s"),
            Pattern.compile("\\s"));

    private Prose() {}

    static List<String> split(String text) {
        return split(text, MAX_CHARS);
    }

    /** Pieces that each start with {@code heading}, so that each can be found and understood alone. */
    static List<String> under(String heading, String text) {
        if (heading.isEmpty()) {
            return split(text);
        }
        return split(text, MAX_CHARS - heading.length() - 1).stream()
                .map(piece -> heading + "\n" + piece)
                .toList();
    }

    static List<String> split(String text, int maxChars) {
        List<String> pieces = new ArrayList<>();
        String whole = text.strip();
        for (int start = 0; start < whole.length(); ) {
            int end = whole.length() - start <= maxChars ? whole.length() : cut(whole, start, maxChars);
            String piece = whole.substring(start, end).strip();
            if (!piece.isEmpty()) {
                pieces.add(piece);
            }
            start = end;
        }
        return pieces;
    }

    /** Leaves neither this piece nor the last one a scrap. */
    private static int cut(String text, int start, int maxChars) {
        int earliest = start + maxChars / 3;
        int latest = Math.min(start + maxChars, text.length() - maxChars / 4);
        for (Pattern kind : BREAKS) {
            Matcher found = kind.matcher(text).region(earliest, latest).useTransparentBounds(true);
            int end = -1;
            while (found.find()) {
                end = found.end();
            }
            if (end > 0) {
                return end;
            }
        }
        return Character.isLowSurrogate(text.charAt(latest)) ? latest - 1 : latest;
    }
}
