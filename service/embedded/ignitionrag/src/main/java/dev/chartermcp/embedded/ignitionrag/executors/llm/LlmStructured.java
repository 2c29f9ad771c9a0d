package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.expressions.UserSchema;
import dev.chartermcp.nodes.types.LlmStructuredConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class LlmStructured extends NodeExecutor<LlmStructuredConfig> {
    private final NodeModels models;

    LlmStructured(NodeModels models) {
        super(NodeType.LLM_STRUCTURED, LlmStructuredConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(LlmStructuredConfig config, NodeCall call) {
        return Outcome.of(
                "result", models.of(call).structured(ChatPrompts.of(call), new UserSchema(config.getSchema()).json()));
    }

    @Override
    protected void check(LlmStructuredConfig config, Preflight preflight) {
        models.check(preflight);
        ChatPrompts.check(preflight);
        preflight.require("schema", () -> new UserSchema(config.getSchema()));
    }
}
