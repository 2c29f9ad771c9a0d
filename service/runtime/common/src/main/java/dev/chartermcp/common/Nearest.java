package dev.chartermcp.common;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt name was meant to be. */
public final class Nearest {
    /** No real name is longer, and the cost of a comparison grows with the length. */
    private static final int COMPARED_LENGTH = 80;

    private Nearest() {}

    /** The {@code count} candidates closest to {@code name}, best first. Letter case and separators do not count. */
    public static List<String> to(String name, Collection<String> candidates, int count) {
        String wanted = plain(name.substring(0, Math.min(name.length(), COMPARED_LENGTH)));
        record Scored(String name, int distance) {}
        return candidates.stream()
                .map(candidate -> new Scored(candidate, distance(wanted, plain(candidate))))
                .sorted(Comparator.comparingInt(Scored::distance).thenComparing(Scored::name))
                .limit(count)
                .map(Scored::name)
                .toList();
    }

    /** A sentence such as {@code Did you mean "nodeType"?}, or nothing if there are no candidates. */
    public static String didYouMean(String name, Collection<String> candidates) {
        List<String> best = to(name, candidates, 1);
        return best.isEmpty() ? "" : "Did you mean \"" + best.get(0) + "\"?";
    }

    /** A name that holds the other whole, as "nodeType" holds "type", beats one that is merely short. */
    private static int distance(String wanted, String candidate) {
        int edits = LevenshteinDistance.getDefaultInstance().apply(wanted, candidate);
        boolean nested = candidate.contains(wanted) || wanted.contains(candidate);
        return nested ? edits : edits * 4;
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }
}
