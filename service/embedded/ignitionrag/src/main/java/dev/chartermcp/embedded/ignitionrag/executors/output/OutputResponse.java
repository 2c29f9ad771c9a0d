package dev.chartermcp.embedded.ignitionrag.executors.output;

import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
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
