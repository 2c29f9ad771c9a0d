package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.embedded.ignitionrag.assist.QueryAssistant;
import dev.chartermcp.embedded.ignitionrag.collections.Chunk;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkId;
import dev.chartermcp.embedded.ignitionrag.collections.ChunkStore.Stored;
import dev.chartermcp.embedded.ignitionrag.collections.RagSettings;
import dev.chartermcp.embedded.ignitionrag.embedding.Embedder;
import dev.chartermcp.embedded.ignitionrag.index.Hit;
import dev.chartermcp.embedded.ignitionrag.index.SearchIndex;
import dev.chartermcp.embedded.ignitionrag.retrieval.QueryPlan.Wording;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search.Mode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The two stages of one search: gathering candidates from the index, and putting them in order. */
final class SearchRun {
    /** Some chunk is always the nearest. Below this cosine it has nothing to do with the query. */
    private static final double MIN_SIMILARITY = 0.2;

    private final Map<String, float[]> vectors = new HashMap<>();
    private final SearchIndex index;
    private final Embedder embedder;
    private final String collectionId;
    private final QueryPlan plan;
    private final RagSettings settings;
    private final ModelSteps steps;

    SearchRun(SearchIndex index, Embedder embedder, String collectionId, QueryPlan plan, ModelSteps steps) {
        this.index = index;
        this.embedder = embedder;
        this.collectionId = collectionId;
        this.plan = plan;
        this.settings = steps.settings();
        this.steps = steps;
    }

    List<Scored<ChunkId>> candidates(Mode mode, int limit) {
        Wording asked = plan.wordings().get(0);
        if (mode == Mode.KEYWORD) {
            steps.log().add("keywordSearch");
            List<Hit> hits = byKeywords(asked, limit);
            return hits.stream()
                    .map(hit -> new Scored<>(hit.id(), hit.score() / hits.get(0).score()))
                    .toList();
        }
        boolean hybrid = mode == Mode.HYBRID || (mode == Mode.CONFIGURED && settings.uses("hybridSearch"));
        steps.log().add(hybrid ? "hybridSearch with alpha " + settings.alpha() : "vectorSearch");
        if (!hybrid && plan.wordings().size() == 1) {
            return byMeaning(asked, limit).stream()
                    .map(hit -> new Scored<>(hit.id(), hit.score()))
                    .toList();
        }
        double alpha = hybrid ? settings.alpha() : 1;
        RankFusion<ChunkId> fusion = new RankFusion<>(settings.rrfK());
        for (Wording wording : plan.wordings()) {
            fusion.add(byKeywords(wording, limit).stream().map(Hit::id).toList(), 1 - alpha);
            fusion.add(byMeaning(wording, limit).stream().map(Hit::id).toList(), alpha);
        }
        return fusion.ranked();
    }

    List<Scored<Stored>> rerank(List<Stored> candidates) {
        List<Chunk> chunks = candidates.stream().map(Stored::chunk).toList();
        List<Double> scores = byProvider(chunks).orElseGet(() -> locally(chunks));
        return Scored.bestFirst(
                IntStream.range(0, candidates.size()).mapToObj(i -> new Scored<>(candidates.get(i), scores.get(i))));
    }

    private Optional<List<Double>> byProvider(List<Chunk> chunks) {
        return settings.rerankingProvider().flatMap(provider -> {
            if (!provider.equals("llm")) {
                steps.log()
                        .add("reranking by " + provider + " skipped: the embedded backend does not call that service");
                return Optional.empty();
            }
            List<String> texts = chunks.stream().map(Chunk::content).toList();
            String query = plan.wordings().get(0).keywords();
            return steps.attempt("reranking by llm", llm -> new QueryAssistant(llm).rerank(query, texts));
        });
    }

    /** A passage keeps its best score over the wordings, or reranking would undo what the other wordings found. */
    private List<Double> locally(List<Chunk> chunks) {
        steps.log().add("reranking");
        List<List<Double>> byWording = plan.wordings().stream()
                .map(wording -> Reranker.scoresOf(wording.keywords(), vectorOf(wording), chunks))
                .toList();
        return IntStream.range(0, chunks.size())
                .mapToObj(i -> byWording.stream()
                        .mapToDouble(scores -> scores.get(i))
                        .max()
                        .orElseThrow())
                .toList();
    }

    private List<Hit> byKeywords(Wording wording, int limit) {
        return index.byKeywords(collectionId, wording.keywords(), settings.k1(), settings.b(), plan.filename(), limit);
    }

    private List<Hit> byMeaning(Wording wording, int limit) {
        return index.byVector(collectionId, vectorOf(wording), plan.filename(), limit).stream()
                .filter(hit -> hit.score() >= MIN_SIMILARITY)
                .toList();
    }

    private float[] vectorOf(Wording wording) {
        return vectors.computeIfAbsent(wording.meaning(), embedder::embed);
    }
}
