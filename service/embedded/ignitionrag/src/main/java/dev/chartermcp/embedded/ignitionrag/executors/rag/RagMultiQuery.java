package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.retrieval.QueryEnhancer;
import dev.chartermcp.embedded.ignitionrag.retrieval.RankFusion;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagMultiQueryConfig;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
final class RagMultiQuery extends NodeExecutor<RagMultiQueryConfig> {
    private final NodeModels models;
    private final NodeCollections collections;

    RagMultiQuery(NodeModels models, NodeCollections collections) {
        super(NodeType.RAG_MULTI_QUERY, RagMultiQueryConfig.class);
        this.models = models;
        this.collections = collections;
    }

    @Override
    protected Outcome run(RagMultiQueryConfig config, NodeCall call) {
        List<String> variants = new QueryEnhancer(models.of(call)).variants(call.query(), config.getCount());
        List<List<Passage>> rankings = Stream.concat(Stream.of(call.query()), variants.stream())
                .map(query -> Search.of(query).mode(Search.Mode.HYBRID).topK(config.getTopK()))
                .map(search -> collections.search(call, config.getCollectionId(), search))
                .toList();
        return Outcome.of(
                Port.DOCUMENTS,
                RankFusion.fuse(rankings).stream().limit(config.getTopK()).toList());
    }

    @Override
    protected void check(RagMultiQueryConfig config, Preflight preflight) {
        models.check(preflight);
        collections.check(preflight, config.getCollectionId());
    }
}
