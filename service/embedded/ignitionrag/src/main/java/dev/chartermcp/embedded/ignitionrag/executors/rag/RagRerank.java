package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.retrieval.Reranker;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagRerankConfig;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
final class RagRerank extends NodeExecutor<RagRerankConfig> {
    private final Reranker reranker;

    RagRerank(Reranker reranker) {
        super(NodeType.RAG_RERANK, RagRerankConfig.class);
        this.reranker = reranker;
    }

    @Override
    protected Outcome run(RagRerankConfig config, NodeCall call) {
        List<Double> scores = reranker.scores(call.query(), call.documentTexts());
        return Reordering.of(call.documents(), scores, config.getTopN());
    }
}
