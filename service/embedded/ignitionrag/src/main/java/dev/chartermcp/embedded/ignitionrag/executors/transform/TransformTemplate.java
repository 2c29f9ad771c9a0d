package dev.chartermcp.embedded.ignitionrag.executors.transform;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TransformTemplateConfig;
import org.springframework.stereotype.Component;

@Component
final class TransformTemplate extends NodeExecutor<TransformTemplateConfig> {

    TransformTemplate() {
        super(NodeType.TRANSFORM_TEMPLATE, TransformTemplateConfig.class);
    }

    @Override
    protected Outcome run(TransformTemplateConfig config, NodeCall call) {
        return Outcome.of("text", Templates.text(config.getTemplate(), call.scope()));
    }

    @Override
    protected void check(TransformTemplateConfig config, Preflight preflight) {
        preflight.require("template", () -> Templates.check(config.getTemplate()));
    }
}
