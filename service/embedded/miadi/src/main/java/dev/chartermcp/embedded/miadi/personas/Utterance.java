package dev.chartermcp.embedded.miadi.personas;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What someone said, as clauses of plain English words in which to look for phrases. */
final class Utterance {
    private static final Pattern CLAUSE_END = Pattern.compile("[.,;:!?\\n]|\\bbut\\b");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Set<String> NEGATIONS = Set.of("not", "no", "never", "without", "cannot", "dont", "stop");
    private static final int REACH_OF_NEGATION = 4;
    private static final int MAX_EXTRA_WORDS = 3;
    private static final int PERCENT_PER_EXTRA_WORD = 10;

    private final List<List<String>> clauses;

    Utterance(String text) {
        clauses = CLAUSE_END.splitAsStream(plain(text)).map(Utterance::words).toList();
    }

    /** 1 for the phrase word for word, less for each word put between, and 0 if it is absent or negated. */
    double confidenceIn(String phrase) {
        List<String> wanted = words(plain(phrase));
        int best = 0;
        for (List<String> clause : clauses) {
            for (int start = 0; start < clause.size() && !wanted.isEmpty(); start++) {
                if (clause.get(start).equals(wanted.get(0))) {
                    best = Math.max(best, percentAt(clause, start, wanted));
                }
            }
        }
        return best / 100.0;
    }

    private static int percentAt(List<String> clause, int start, List<String> wanted) {
        if (clause.subList(Math.max(0, start - REACH_OF_NEGATION), start).stream()
                .anyMatch(NEGATIONS::contains)) {
            return 0;
        }
        int found = 0;
        int extra = 0;
        for (int i = start; i < clause.size() && found < wanted.size() && extra <= MAX_EXTRA_WORDS; i++) {
            if (clause.get(i).equals(wanted.get(found))) {
                found++;
            } else if (NEGATIONS.contains(clause.get(i))) {
                return 0;
            } else {
                extra++;
            }
        }
        return found == wanted.size() ? 100 - extra * PERCENT_PER_EXTRA_WORD : 0;
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("n['’]t\\b", " not");
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
