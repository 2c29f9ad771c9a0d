package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.AskWithStateInput;
import dev.chartermcp.api.conformance.tools.AskWithStateTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class AskWithState implements AskWithStateTool {
    @Override
    public Mono<JsonNode> call(AskWithStateInput input, ToolContext context) {
        return Script.repeat(context, Map.of("confirm", Script.OK));
    }
}
