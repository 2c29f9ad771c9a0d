package dev.chartermcp.server.conformance.dialogue;

import tools.jackson.databind.JsonNode;
import java.util.Map;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.AskThreeThingsInput;
import dev.chartermcp.api.conformance.tools.AskThreeThingsTool;

public final class AskThreeThings implements AskThreeThingsTool {
    @Override
    public Mono<JsonNode> call(AskThreeThingsInput input, ToolContext context) {
        return Script.repeat(context, Map.of("user_name", Script.NAME, "greeting", Script.CAPITAL, "client_roots", Question.roots()));
    }
}
