package dev.chartermcp.local.ignitionrag.executors.output;

import dev.chartermcp.local.ignitionrag.engine.NodeCall;
import dev.chartermcp.local.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.local.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.OutputResponseConfig;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

@Component
final class OutputResponse extends NodeExecutor<OutputResponseConfig> {

    OutputResponse() {
        super(NodeType.OUTPUT_RESPONSE, OutputResponseConfig.class);
    }

    @Override
    protected Outcome run(OutputResponseConfig config, NodeCall call) {
        List<JsonNode> values = call.list("value");
        return Outcome.of(config.getKey(), values.size() == 1 ? values.get(0) : call.value("value"));
    }
}
