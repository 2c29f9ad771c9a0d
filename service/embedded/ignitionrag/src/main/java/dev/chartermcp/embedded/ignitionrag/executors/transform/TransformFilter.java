package dev.chartermcp.embedded.ignitionrag.executors.transform;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Condition;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TransformFilterConfig;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

@Component
final class TransformFilter extends NodeExecutor<TransformFilterConfig> {

    TransformFilter() {
        super(NodeType.TRANSFORM_FILTER, TransformFilterConfig.class);
    }

    @Override
    protected Outcome run(TransformFilterConfig config, NodeCall call) {
        Stream<JsonNode> kept = new Condition(config.getExpression()).filter(call.list("items"), call.scope());
        return Outcome.of(
                "items",
                Json.array()
                        .addAll(kept.limit(requireNonNullElse(config.getLimit(), Integer.MAX_VALUE))
                                .toList()));
    }

    @Override
    protected void check(TransformFilterConfig config, Preflight preflight) {
        preflight.require("expression", () -> new Condition(config.getExpression()));
    }
}
