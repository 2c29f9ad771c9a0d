package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.Port;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gives passages new scores, and keeps the best. */
final class Reordering {
    private Reordering() {}

    static Outcome of(List<Passage> passages, List<Double> scores, int topN) {
        List<Passage> best = IntStream.range(0, passages.size())
                .boxed()
                .sorted(Comparator.comparing(scores::get).reversed())
                .limit(topN)
                .map(index -> passages.get(index).score(scores.get(index)))
                .toList();
        return Outcome.of(Port.DOCUMENTS, best);
    }
}
