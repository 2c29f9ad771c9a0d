package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagBm25Config;
import org.springframework.stereotype.Component;

@Component
final class RagBm25 extends NodeExecutor<RagBm25Config> {
    private final NodeCollections collections;

    RagBm25(NodeCollections collections) {
        super(NodeType.RAG_BM25, RagBm25Config.class);
        this.collections = collections;
    }

    @Override
    protected Outcome run(RagBm25Config config, NodeCall call) {
        Search search = Search.of(call.query())
                .mode(Search.Mode.KEYWORD)
                .bm25(config.getK1(), config.getB())
                .topK(config.getTopK());
        return Outcome.of(Port.DOCUMENTS, collections.search(call, config.getCollectionId(), search));
    }

    @Override
    protected void check(RagBm25Config config, Preflight preflight) {
        collections.check(preflight, config.getCollectionId());
    }
}
