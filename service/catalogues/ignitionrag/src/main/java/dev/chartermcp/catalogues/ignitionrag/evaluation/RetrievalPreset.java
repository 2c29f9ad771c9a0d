package dev.chartermcp.catalogues.ignitionrag.evaluation;

import dev.chartermcp.api.ignitionrag.model.HybridSearchSettings;
import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.model.RagFeatures;
import dev.chartermcp.api.ignitionrag.model.RerankingSettings;

/** The backend knows no presets; like the platform's SDK, Charter expands the name into settings. */
enum RetrievalPreset {
    BALANCED(0.7, 7),
    PRECISION(0.85, 5),
    RECALL(0.6, 10),
    SPEED(0.75, 5);

    private final double vectorWeight;
    private final int keptAfterReranking;

    RetrievalPreset(double vectorWeight, int keptAfterReranking) {
        this.vectorWeight = vectorWeight;
        this.keptAfterReranking = keptAfterReranking;
    }

    /** Every flag is stated, since the backend merges and would otherwise keep the last preset's. */
    RagConfig settings() {
        boolean refines = this != SPEED;
        boolean widens = this == RECALL;
        return new RagConfig()
                .features(new RagFeatures()
                        .hybridSearch(true)
                        .selfQuery(refines)
                        .queryRewriting(refines)
                        .reranking(refines)
                        .queryExpansion(widens)
                        .hyde(widens)
                        .multiQuery(widens)
                        .dynamicFeatureSelection(this == BALANCED))
                .hybridSearch(new HybridSearchSettings().alpha(vectorWeight))
                .reranking(new RerankingSettings().topN(keptAfterReranking));
    }
}
