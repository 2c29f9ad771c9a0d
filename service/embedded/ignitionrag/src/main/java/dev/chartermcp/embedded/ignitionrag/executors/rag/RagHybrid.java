package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagHybridConfig;
import org.springframework.stereotype.Component;

@Component
final class RagHybrid extends NodeExecutor<RagHybridConfig> {
    private final NodeCollections collections;

    RagHybrid(NodeCollections collections) {
        super(NodeType.RAG_HYBRID, RagHybridConfig.class);
        this.collections = collections;
    }

    @Override
    protected Outcome run(RagHybridConfig config, NodeCall call) {
        Search search = Search.of(call.query())
                .mode(Search.Mode.HYBRID)
                .alpha(config.getAlpha())
                .topK(config.getTopK());
        return Outcome.of(Port.DOCUMENTS, collections.search(call, config.getCollectionId(), search));
    }

    @Override
    protected void check(RagHybridConfig config, Preflight preflight) {
        collections.check(preflight, config.getCollectionId());
    }
}
