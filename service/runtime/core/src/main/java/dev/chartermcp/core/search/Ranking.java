package dev.chartermcp.core.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Scores tools for one request. A tool gains by the rare words of the request that it has, and loses by being about more
 * than was asked, or by doing something else to the thing.
 */
final class Ranking {
    private static final double RARITY_EXPONENT = 0.8;
    private static final double FOR_EACH_PAIR = 0.15;

    // What is left of a tool's score for each way in which it is off.
    private static final double UNCOVERED = 0.5;
    private static final double A_WRITE_UNASKED = 0.9;
    private static final double ONE_FOR_MANY = 0.8;
    private static final double RETIRED = 0.75;

    private final Query query;
    private final Lexicon lexicon;
    private final String verb;
    private final List<Wanted> wanted = new ArrayList<>();
    private final List<List<String>> pairs = new ArrayList<>();

    /** Each stem that the request may mean, and how surely. */
    private final Map<String, Double> meant = new HashMap<>();

    private record Wanted(List<Lexicon.Reading> readings, double weight) {}

    Ranking(Query query, Lexicon lexicon) {
        this.query = query;
        this.lexicon = lexicon;
        verb = query.terms().isEmpty() ? "" : query.terms().get(0).stems().get(0);
        String previous = null;
        for (Query.Term term : query.terms()) {
            want(term.stems(), term.weight());
            if (term.stems().size() == 1) {
                String stem = term.stems().get(0);
                if (previous != null) {
                    pairs.add(List.of(previous, stem));
                    // "Web hook" may be one word to the API.
                    if (lexicon.rarityOf(previous + stem) > 0) {
                        want(List.of(previous + stem), term.weight());
                    }
                }
                previous = stem;
            }
        }
    }

    /** 0 if the tool has nothing of the request. */
    double scoreOf(ToolText tool) {
        double score = matched(tool);
        if (score == 0) {
            return 0;
        }
        score *= 1 + FOR_EACH_PAIR * pairs.stream().filter(tool.pairs::contains).count();
        score *= UNCOVERED + covered(tool);
        score *= fit(tool);
        if (tool.actions.contains(Action.READ) && tool.lists != query.many()) {
            score *= ONE_FOR_MANY;
        }
        return tool.retired ? score * RETIRED : score;
    }

    private double fit(ToolText tool) {
        Action action = query.action();
        if (action == null) {
            return tool.actions.contains(Action.READ) ? 1 : A_WRITE_UNASKED;
        }
        // "Cancel" finds "Cancels a subscription", whichever method does that.
        if (action != Action.READ && tool.verb.equals(verb) && !Vocabulary.ENGLISH.isPlainVerb(verb)) {
            return 1;
        }
        return query.sure() ? action.fit(tool.actions) : Math.sqrt(action.fit(tool.actions));
    }

    private void want(List<String> phrase, double weight) {
        List<Lexicon.Reading> readings = lexicon.readingsOf(phrase, query.action() == Action.DELETE);
        wanted.add(new Wanted(readings, weight));
        for (Lexicon.Reading reading : readings) {
            reading.stems().forEach(stem -> meant.merge(stem, Math.sqrt(weight * reading.likelihood()), Math::max));
        }
    }

    /** Each term counts by its best reading, and a word of the tool's counts once however many terms mean it. */
    private double matched(ToolText tool) {
        Map<List<String>, Double> gains = new HashMap<>();
        for (Wanted term : wanted) {
            Lexicon.Reading best = null;
            double most = 0;
            for (Lexicon.Reading reading : term.readings()) {
                double place = 1;
                for (String stem : reading.stems()) {
                    place = Math.min(place, tool.weights.getOrDefault(stem, 0.0));
                }
                double gain =
                        term.weight() * reading.likelihood() * Math.pow(reading.rarity(), RARITY_EXPONENT) * place;
                if (gain > most) {
                    most = gain;
                    best = reading;
                }
            }
            if (best != null) {
                gains.merge(best.stems(), most, Math::max);
            }
        }
        return gains.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** How much of what the tool is about was asked for, from 0 to 1. */
    private double covered(ToolText tool) {
        double sum = 0;
        int count = 0;
        for (Set<String> subject : tool.subjects) {
            double asked = 0;
            double whole = 0;
            for (String stem : subject) {
                double rarity = lexicon.rarityOf(stem);
                asked += rarity * meant.getOrDefault(stem, 0.0);
                whole += rarity;
            }
            if (whole > 0) {
                sum += asked / whole;
                count++;
            }
        }
        return count == 0 ? 0 : sum / count;
    }
}
