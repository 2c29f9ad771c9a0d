package dev.chartermcp.embedded.ignitionrag.executors.evaluate;

import dev.chartermcp.embedded.ignitionrag.assist.Judge;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.nodes.types.EvaluateLlmJudgeConfig;
import dev.chartermcp.nodes.types.NodeType;
import org.springframework.stereotype.Component;

@Component
final class EvaluateLlmJudge extends NodeExecutor<EvaluateLlmJudgeConfig> {
    private final NodeModels models;

    EvaluateLlmJudge(NodeModels models) {
        super(NodeType.EVALUATE_LLM_JUDGE, EvaluateLlmJudgeConfig.class);
        this.models = models;
    }

    @Override
    protected Outcome run(EvaluateLlmJudgeConfig config, NodeCall call) {
        Judge judge = new Judge(models.of(call));
        return Grade.of(
                judge.criteria(
                        Templates.text(config.getCriteria(), call.scope()),
                        call.optionalQuery().orElse(null),
                        call.text("answer")),
                config.getThreshold());
    }

    @Override
    protected void check(EvaluateLlmJudgeConfig config, Preflight preflight) {
        models.check(preflight);
        preflight.require("criteria", () -> Templates.check(config.getCriteria()));
    }
}
