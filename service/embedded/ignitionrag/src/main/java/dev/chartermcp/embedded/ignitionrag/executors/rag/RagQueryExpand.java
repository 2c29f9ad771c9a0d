package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.retrieval.QueryEnhancer;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagQueryExpandConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RagQueryExpand extends NodeExecutor<RagQueryExpandConfig> {
    private final NodeModels models;

    RagQueryExpand(NodeModels models) {
        super(NodeType.RAG_QUERY_EXPAND, RagQueryExpandConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(RagQueryExpandConfig config, NodeCall call) {
        List<String> terms = new QueryEnhancer(models.of(call)).expand(call.query(), config.getMaxTerms());
        return Outcome.of("query", (call.query() + " " + String.join(" ", terms)).strip());
    }

    @Override
    protected void check(RagQueryExpandConfig config, Preflight preflight) {
        models.check(preflight);
    }
}
