package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.embedded.ignitionrag.collections.Chunk;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.index.Language;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Scores passages with no language model: half for closeness in meaning, half for how much of the query each one
 * contains. A word that few of the passages have counts for more than one that they all share.
 */
@Component
public final class Reranker {
    private static final int MAX_QUERY_TERMS = 400;

    private final Embedder embedder;

    Reranker(Embedder embedder) {
        this.embedder = embedder;
    }

    /** A score from 0 to 1 for each text, in the order given. */
    public List<Double> scores(String query, List<String> texts) {
        return scoresOf(query, embedder.embed(query), Chunk.of(texts, embedder.embedAll(texts)));
    }

    static List<Double> scoresOf(String query, float[] meaning, List<Chunk> chunks) {
        double[] english = coverage(Language.ENGLISH, query, chunks);
        double[] french = coverage(Language.FRENCH, query, chunks);
        return IntStream.range(0, chunks.size())
                .mapToObj(i -> {
                    double closeness = Math.max(
                            0,
                            Math.min(
                                    1,
                                    Embedder.similarity(meaning, chunks.get(i).vector())));
                    return (closeness + Math.max(english[i], french[i])) / 2;
                })
                .toList();
    }

    private static double[] coverage(Language language, String query, List<Chunk> chunks) {
        List<Set<String>> passages = chunks.stream()
                .map(chunk -> Set.copyOf(language.terms(chunk.content())))
                .toList();
        double[] covered = new double[chunks.size()];
        double whole = 0;
        for (String term :
                language.terms(query).stream().distinct().limit(MAX_QUERY_TERMS).toList()) {
            int[] holders = IntStream.range(0, passages.size())
                    .filter(i -> passages.get(i).contains(term))
                    .toArray();
            double rarity = Math.log(1 + (double) passages.size() / Math.max(1, holders.length));
            whole += rarity;
            for (int holder : holders) {
                covered[holder] += rarity;
            }
        }
        for (int i = 0; whole > 0 && i < covered.length; i++) {
            covered[i] /= whole;
        }
        return covered;
    }
}
