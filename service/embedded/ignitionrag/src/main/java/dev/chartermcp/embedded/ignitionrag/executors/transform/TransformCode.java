package dev.chartermcp.embedded.ignitionrag.executors.transform;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.expressions.Script;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TransformCodeConfig;
import java.time.Duration;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

@Component
final class TransformCode extends NodeExecutor<TransformCodeConfig> {

    TransformCode() {
        super(NodeType.TRANSFORM_CODE, TransformCodeConfig.class);
    }

    @Override
    protected Outcome run(TransformCodeConfig config, NodeCall call) {
        JsonNode result = Script.run(config.getCode(), call.scope(), Duration.ofMillis(config.getTimeoutMs()))
                .result();
        if (result.isMissingNode()) {
            call.warn("The code returned nothing, so its value is null. Is a return missing, or a field misspelt?");
        }
        return Outcome.of("value", result.isMissingNode() ? NullNode.instance : result);
    }
}
