package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.assist.QueryAssistant;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeCollections;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.retrieval.Retrieval;
import dev.chartermcp.embedded.ignitionrag.retrieval.Search;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagSelfQueryConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RagSelfQuery extends NodeExecutor<RagSelfQueryConfig> {
    private final NodeModels models;
    private final NodeCollections collections;
    private final Retrieval retrieval;

    RagSelfQuery(NodeModels models, NodeCollections collections, Retrieval retrieval) {
        super(NodeType.RAG_SELF_QUERY, RagSelfQueryConfig.class);
        this.models = models;
        this.collections = collections;
        this.retrieval = retrieval;
    }

    @Override
    protected Outcome run(RagSelfQueryConfig config, NodeCall call) {
        List<String> filenames = retrieval.filenames(call.tenant(), config.getCollectionId());
        QueryAssistant.SelfQuery split = new QueryAssistant(models.of(call)).selfQuery(call.query(), filenames);
        Search search = Search.of(split.query())
                .mode(Search.Mode.HYBRID)
                .filename(split.filename())
                .topK(config.getTopK());
        return Outcome.of(Port.DOCUMENTS, collections.search(call, config.getCollectionId(), search));
    }

    @Override
    protected void check(RagSelfQueryConfig config, Preflight preflight) {
        models.check(preflight);
        collections.check(preflight, config.getCollectionId());
    }
}
