package dev.chartermcp.embedded.ignitionrag.executors.logic;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.LogicLoopConfig;
import dev.chartermcp.nodes.types.NodeType;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

@Component
final class LogicLoop extends NodeExecutor<LogicLoopConfig> {

    LogicLoop() {
        super(NodeType.LOGIC_LOOP, LogicLoopConfig.class);
    }

    @Override
    protected Outcome run(LogicLoopConfig config, NodeCall call) {
        List<JsonNode> items = call.list("items");
        if (items.size() > config.getMaxIterations()) {
            throw NodeFailure.because(
                    "TOO_MANY_ITEMS",
                    "There are %d items, and maxIterations is %d. Raise it, or put a transform.filter with a limit first."
                            .formatted(items.size(), config.getMaxIterations()));
        }
        ArrayNode results = Json.array();
        for (int index = 0; index < items.size(); index++) {
            results.addAll(call.runPass(items.get(index), index));
        }
        return Outcome.of("done", results);
    }
}
