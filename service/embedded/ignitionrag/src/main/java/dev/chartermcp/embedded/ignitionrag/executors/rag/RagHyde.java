package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.retrieval.QueryEnhancer;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagHydeConfig;
import org.springframework.stereotype.Component;

@Component
final class RagHyde extends NodeExecutor<RagHydeConfig> {
    private final NodeModels models;
    private final NodeCollections collections;

    RagHyde(NodeModels models, NodeCollections collections) {
        super(NodeType.RAG_HYDE, RagHydeConfig.class);
        this.models = models;
        this.collections = collections;
    }

    @Override
    protected Outcome run(RagHydeConfig config, NodeCall call) {
        String draft = new QueryEnhancer(models.of(call)).hyde(call.query());
        Search search = Search.of(draft).mode(Search.Mode.VECTOR).topK(config.getTopK());
        return Outcome.of(Port.DOCUMENTS, collections.search(call, config.getCollectionId(), search));
    }

    @Override
    protected void check(RagHydeConfig config, Preflight preflight) {
        models.check(preflight);
        collections.check(preflight, config.getCollectionId());
    }
}
