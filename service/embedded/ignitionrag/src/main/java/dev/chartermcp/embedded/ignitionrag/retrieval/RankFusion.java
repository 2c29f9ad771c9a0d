package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.api.ignitionrag.model.Passage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reciprocal rank fusion: merges rankings whose scores cannot be compared, by their order alone. What comes first in
 * every ranking scores 1.
 */
public final class RankFusion<T> {
    private static final double USUAL_K = 60;

    private final Map<T, Double> sums = new LinkedHashMap<>();
    private final double k;
    private double totalWeight;

    /** The larger {@code k}, the less a first place counts for against agreement between rankings. */
    RankFusion(double k) {
        this.k = k;
    }

    /** Merges rankings of equal weight, and gives each passage its new score. */
    public static List<Passage> fuse(List<List<Passage>> rankings) {
        RankFusion<String> fusion = new RankFusion<>(USUAL_K);
        Map<String, Passage> byId = new LinkedHashMap<>();
        for (List<Passage> ranking : rankings) {
            ranking.forEach(passage -> byId.putIfAbsent(key(passage), passage));
            fusion.add(ranking.stream().map(RankFusion::key).toList(), 1);
        }
        return fusion.ranked().stream()
                .map(entry -> Objects.requireNonNull(byId.get(entry.item())).score(entry.rounded()))
                .toList();
    }

    void add(List<T> ranking, double weight) {
        if (weight > 0 && !ranking.isEmpty()) {
            totalWeight += weight;
            for (int rank = 0; rank < ranking.size(); rank++) {
                sums.merge(ranking.get(rank), weight / (1 + rank / (k + 1)), Double::sum);
            }
        }
    }

    List<Scored<T>> ranked() {
        return Scored.bestFirst(
                sums.entrySet().stream().map(sum -> new Scored<>(sum.getKey(), sum.getValue() / totalWeight)));
    }

    private static String key(Passage passage) {
        return passage.getId() + " " + passage.getContent();
    }
}
