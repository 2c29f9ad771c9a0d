package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.nodes.types.LlmChatConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LlmChat extends NodeExecutor<LlmChatConfig> {
    private final NodeModels models;

    LlmChat(NodeModels models) {
        super(NodeType.LLM_CHAT, LlmChatConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(LlmChatConfig config, NodeCall call) {
        return ChatPrompts.answer(call, models.of(call).complete(ChatPrompts.of(call)));
    }

    @Override
    protected void check(LlmChatConfig config, Preflight preflight) {
        models.check(preflight);
        ChatPrompts.check(preflight);
    }
}
