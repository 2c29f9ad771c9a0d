package dev.chartermcp.embedded.ignitionrag.executors.evaluate;

import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.EvaluateRelevanceConfig;
import dev.chartermcp.nodes.types.NodeType;
import java.lang.Character.UnicodeScript;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class EvaluateRelevance extends NodeExecutor<EvaluateRelevanceConfig> {
    private final Embedder embedder;

    EvaluateRelevance(Embedder embedder) {
        super(NodeType.EVALUATE_RELEVANCE, EvaluateRelevanceConfig.class);
        this.embedder = embedder;
    }

    @Override
    protected Outcome run(EvaluateRelevanceConfig config, NodeCall call) {
        record Relevance(double score, boolean passed, List<Double> scores) {}
        float[] query = embedder.embed(readable(call.query()));
        List<Double> scores = embedder.embedAll(call.documentTexts()).stream()
                .map(passage -> Math.min(1, Math.max(0, Embedder.similarity(query, passage))))
                .toList();
        double mean = scores.stream().mapToDouble(Double::doubleValue).average().orElse(0);
        return Outcome.of("evaluation", new Relevance(mean, mean >= config.getThreshold(), scores));
    }

    /** To the embedding model any two texts in another script look related, and would pass. */
    private static String readable(String query) {
        long latin = query.codePoints()
                .filter(point -> UnicodeScript.of(point) == UnicodeScript.LATIN)
                .count();
        if (2 * latin < query.codePoints().filter(Character::isLetter).count()) {
            throw NodeFailure.because(
                    "UNSUPPORTED_SCRIPT",
                    "The embedding model cannot read the script of this query. Score passages with rag.llm_rerank instead.");
        }
        return query;
    }
}
