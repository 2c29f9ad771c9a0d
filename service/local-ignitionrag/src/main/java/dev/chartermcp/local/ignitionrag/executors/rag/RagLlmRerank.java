package dev.chartermcp.local.ignitionrag.executors.rag;

import dev.chartermcp.local.ignitionrag.assist.QueryAssistant;
import dev.chartermcp.local.ignitionrag.engine.NodeCall;
import dev.chartermcp.local.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.local.ignitionrag.engine.Outcome;
import dev.chartermcp.local.ignitionrag.engine.Preflight;
import dev.chartermcp.local.ignitionrag.executors.NodeModels;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.RagLlmRerankConfig;
import org.springframework.stereotype.Component;

@Component
final class RagLlmRerank extends NodeExecutor<RagLlmRerankConfig> {
    private final NodeModels models;

    RagLlmRerank(NodeModels models) {
        super(NodeType.RAG_LLM_RERANK, RagLlmRerankConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(RagLlmRerankConfig config, NodeCall call) {
        QueryAssistant assistant = new QueryAssistant(models.of(call));
        return Reordering.of(call.documents(), assistant.rerank(call.query(), call.documentTexts()), config.getTopN());
    }

    @Override
    protected void check(RagLlmRerankConfig config, Preflight preflight) {
        models.check(preflight);
    }
}
