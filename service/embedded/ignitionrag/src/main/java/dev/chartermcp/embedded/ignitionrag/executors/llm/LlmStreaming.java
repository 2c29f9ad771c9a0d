package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.nodes.types.LlmStreamingConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LlmStreaming extends NodeExecutor<LlmStreamingConfig> {
    private final NodeModels models;

    LlmStreaming(NodeModels models) {
        super(NodeType.LLM_STREAMING, LlmStreamingConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(LlmStreamingConfig config, NodeCall call) {
        return ChatPrompts.answer(call, models.of(call).stream(ChatPrompts.of(call), call::emitToken));
    }

    @Override
    protected void check(LlmStreamingConfig config, Preflight preflight) {
        models.check(preflight);
        ChatPrompts.check(preflight);
    }
}
