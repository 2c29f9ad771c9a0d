package dev.chartermcp.embedded.ignitionrag.executors.logic;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.LogicMergeConfig;
import dev.chartermcp.nodes.types.NodeType;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Component
final class LogicMerge extends NodeExecutor<LogicMergeConfig> {

    LogicMerge() {
        super(NodeType.LOGIC_MERGE, LogicMergeConfig.class);
    }

    @Override
    protected Outcome run(LogicMergeConfig config, NodeCall call) {
        List<JsonNode> values = call.list("values");
        JsonNode merged = switch (config.getMode()) {
            case "concat" ->
                Json.array()
                        .addAll(values.stream()
                                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                                .toList());
            case "object" -> combined(values);
            case "first" -> values.get(0);
            default -> Json.array().addAll(values);
        };
        return Outcome.of("value", merged);
    }

    private static ObjectNode combined(List<JsonNode> values) {
        ObjectNode combined = Json.object();
        for (JsonNode value : values) {
            if (!(value instanceof ObjectNode object)) {
                throw NodeFailure.because("INVALID_NODE_INPUT", "The mode object needs an object from every branch.");
            }
            combined.setAll(object);
        }
        return combined;
    }
}
