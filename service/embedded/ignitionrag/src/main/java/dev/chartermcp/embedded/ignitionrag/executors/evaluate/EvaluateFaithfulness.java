package dev.chartermcp.embedded.ignitionrag.executors.evaluate;

import dev.chartermcp.embedded.ignitionrag.assist.Judge;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.nodes.types.EvaluateFaithfulnessConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class EvaluateFaithfulness extends NodeExecutor<EvaluateFaithfulnessConfig> {
    private final NodeModels models;

    EvaluateFaithfulness(NodeModels models) {
        super(NodeType.EVALUATE_FAITHFULNESS, EvaluateFaithfulnessConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(EvaluateFaithfulnessConfig config, NodeCall call) {
        return Grade.of(
                new Judge(models.of(call)).faithfulness(call.text("answer"), call.documentTexts()),
                config.getThreshold());
    }

    @Override
    protected void check(EvaluateFaithfulnessConfig config, Preflight preflight) {
        models.check(preflight);
    }
}
