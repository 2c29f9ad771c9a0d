package dev.chartermcp.core.search;

import static dev.chartermcp.core.search.Vocabulary.ENGLISH;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The stems that a catalogue uses: how rare each is, and which of them a word of a request may stand for. */
final class Lexicon {
    private static final LevenshteinDistance ONE_SLIP = new LevenshteinDistance(1);
    private static final int SHORTEST_MISSPELT = 5;

    /** Keeps a word that one tool happens to use from outweighing all others. */
    private static final double SMOOTHING = 6;

    private static final double MOST_RARITY_GAINED = 1.3;

    // How likely each kind of reading is, where the word itself counts 1.
    private static final double AS_A_PHRASE = 0.9;
    private static final double AS_A_RELATIVE = 0.85;
    private static final double AS_A_SYNONYM = 0.75;
    private static final double AS_A_GUESS = 0.5;

    private final Map<String, Double> rarities = new HashMap<>();
    private final Map<String, List<String>> families = new HashMap<>();

    /** A way to read a term: stems that a tool must all have, and how likely that reading is, up to 1. */
    record Reading(List<String> stems, double likelihood, double rarity) {}

    Lexicon(List<ToolText> tools) {
        Map<String, Double> uses = new HashMap<>();
        tools.forEach(tool -> tool.weights.forEach((stem, weight) -> uses.merge(stem, weight * weight, Double::sum)));
        uses.forEach((stem, count) -> {
            rarities.put(stem, Math.log(1 + (tools.size() + SMOOTHING) / (count + SMOOTHING)));
            families.computeIfAbsent(Stem.root(stem), absent -> new ArrayList<>())
                    .add(stem);
        });
    }

    /** 0 for a stem that no tool has. */
    double rarityOf(String stem) {
        return rarities.getOrDefault(stem, 0.0);
    }

    /** Whether neither the catalogue nor the vocabulary has a stem. */
    boolean lacks(String stem) {
        return !rarities.containsKey(stem) && !ENGLISH.knows(List.of(stem));
    }

    /** In a request that {@code undoes} something, "star" and "unstar" may stand for each other. */
    List<Reading> readingsOf(List<String> phrase, boolean undoes) {
        List<Reading> readings = new ArrayList<>();
        String word = String.join("", phrase);
        // A common word must not gain much by standing for a rare one.
        double own = rarityOf(word);
        double most = own > 0 ? own * MOST_RARITY_GAINED : Double.MAX_VALUE;
        add(readings, List.of(word), 1, most);
        for (List<String> meaning : ENGLISH.meaningsOf(phrase)) {
            add(readings, meaning, phrase.size() > 1 ? AS_A_PHRASE : AS_A_SYNONYM, most);
        }
        if (phrase.size() > 1) {
            return readings;
        }
        for (String relative : families.getOrDefault(Stem.root(word), List.of())) {
            add(readings, List.of(relative), AS_A_RELATIVE, most);
        }
        if (undoes) {
            add(readings, List.of("un" + word), 1, most);
            ENGLISH.meaningsOf(phrase)
                    .forEach(meaning -> add(readings, List.of("un" + meaning.get(0)), AS_A_SYNONYM, most));
            if (word.startsWith("un")) {
                add(readings, List.of(word.substring(2)), AS_A_RELATIVE, most);
                ENGLISH.meaningsOf(List.of(word.substring(2)))
                        .forEach(meaning -> add(readings, meaning, AS_A_RELATIVE * AS_A_SYNONYM, most));
            }
        }
        if (readings.isEmpty() && word.length() >= SHORTEST_MISSPELT - 1) {
            addGuesses(readings, word);
        }
        return readings;
    }

    /** For an unknown word: two words run together, the start of a longer one, or a slip of the keys. */
    private void addGuesses(List<Reading> readings, String word) {
        for (int i = 3; i <= word.length() - 3; i++) {
            add(readings, List.of(Stem.of(word.substring(0, i)), word.substring(i)), AS_A_GUESS, Double.MAX_VALUE);
        }
        for (String stem : rarities.keySet()) {
            if (stem.startsWith(word) || (word.length() >= SHORTEST_MISSPELT && isSlip(word, stem))) {
                add(readings, List.of(stem), AS_A_GUESS, Double.MAX_VALUE);
            }
        }
    }

    /** One letter is wrong, or two have changed places. */
    private static boolean isSlip(String word, String stem) {
        if (word.charAt(0) != stem.charAt(0)) {
            return false;
        }
        int at = StringUtils.indexOfDifference(word, stem);
        return ONE_SLIP.apply(word, stem) >= 0
                || (at + 1 < word.length()
                        && stem.equals(word.substring(0, at)
                                + word.charAt(at + 1)
                                + word.charAt(at)
                                + word.substring(at + 2)));
    }

    private void add(List<Reading> readings, List<String> stems, double likelihood, double mostRarity) {
        if (stems.stream().allMatch(rarities::containsKey)) {
            double rarity = stems.stream().mapToDouble(this::rarityOf).max().orElse(0);
            readings.add(new Reading(stems, likelihood, Math.min(rarity, mostRarity)));
        }
    }
}
