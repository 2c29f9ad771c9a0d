package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.retrieval.QueryEnhancer;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagQueryRewriteConfig;
import org.springframework.stereotype.Component;

@Component
final class RagQueryRewrite extends NodeExecutor<RagQueryRewriteConfig> {
    private final NodeModels models;

    RagQueryRewrite(NodeModels models) {
        super(NodeType.RAG_QUERY_REWRITE, RagQueryRewriteConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(RagQueryRewriteConfig config, NodeCall call) {
        return Outcome.of("query", new QueryEnhancer(models.of(call)).rewrite(call.query()));
    }

    @Override
    protected void check(RagQueryRewriteConfig config, Preflight preflight) {
        models.check(preflight);
    }
}
