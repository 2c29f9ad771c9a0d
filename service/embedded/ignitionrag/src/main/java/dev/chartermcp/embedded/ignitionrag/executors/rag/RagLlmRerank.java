package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.embedded.ignitionrag.assist.QueryAssistant;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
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
