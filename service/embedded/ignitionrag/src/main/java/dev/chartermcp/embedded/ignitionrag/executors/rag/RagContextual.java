package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagContextualConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RagContextual extends NodeExecutor<RagContextualConfig> {
    private final NodeCollections collections;
    private final Retrieval retrieval;

    RagContextual(NodeCollections collections, Retrieval retrieval) {
        super(NodeType.RAG_CONTEXTUAL, RagContextualConfig.class);
        this.collections = collections;
        this.retrieval = retrieval;
    }

    @Override
    protected Outcome run(RagContextualConfig config, NodeCall call) {
        Search search = Search.of(call.query()).topK(config.getTopK());
        List<Passage> widened = collections.search(call, config.getCollectionId(), search).stream()
                .map(passage -> retrieval.widen(call.tenant(), passage, config.getWindow()))
                .toList();
        return Outcome.of(Port.DOCUMENTS, widened);
    }

    @Override
    protected void check(RagContextualConfig config, Preflight preflight) {
        collections.check(preflight, config.getCollectionId());
    }
}
