package dev.chartermcp.server.conformance.dialogue;

import tools.jackson.databind.JsonNode;
import java.util.Map;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.AskWithStateInput;
import dev.chartermcp.api.conformance.tools.AskWithStateTool;

public final class AskWithState implements AskWithStateTool {
    @Override
    public Mono<JsonNode> call(AskWithStateInput input, ToolContext context) {
        return Script.repeat(context, Map.of("confirm", Script.OK));
    }
}
