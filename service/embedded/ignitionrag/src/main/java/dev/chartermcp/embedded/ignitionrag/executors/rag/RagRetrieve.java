package dev.chartermcp.embedded.ignitionrag.executors.rag;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagRetrieveConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RagRetrieve extends NodeExecutor<RagRetrieveConfig> {
    private final NodeCollections collections;

    RagRetrieve(NodeCollections collections) {
        super(NodeType.RAG_RETRIEVE, RagRetrieveConfig.class);
        this.collections = collections;
    }

    @Override
    protected Outcome run(RagRetrieveConfig config, NodeCall call) {
        Search search = Search.of(call.query()).topK(config.getTopK());
        List<Passage> passages = collections.search(call, config.getCollectionId(), search).stream()
                .filter(passage -> requireNonNull(passage.getScore()) >= config.getScoreThreshold())
                .toList();
        return Outcome.of(Port.DOCUMENTS, passages);
    }

    @Override
    protected void check(RagRetrieveConfig config, Preflight preflight) {
        collections.check(preflight, config.getCollectionId());
    }
}
