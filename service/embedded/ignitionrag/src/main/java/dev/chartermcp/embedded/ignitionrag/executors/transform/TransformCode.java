package dev.chartermcp.embedded.ignitionrag.executors.transform;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.expressions.Script;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TransformCodeConfig;
import java.time.Duration;
import org.springframework.stereotype.Component;

@Component
final class TransformCode extends NodeExecutor<TransformCodeConfig> {

    TransformCode() {
        super(NodeType.TRANSFORM_CODE, TransformCodeConfig.class);
    }

    @Override
    protected Outcome run(TransformCodeConfig config, NodeCall call) {
        return Outcome.of(
                "value",
                Script.run(config.getCode(), call.scope(), Duration.ofMillis(config.getTimeoutMs()))
                        .result());
    }
}
