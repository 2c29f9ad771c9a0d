package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.AskThreeThingsInput;
import dev.chartermcp.api.conformance.tools.AskThreeThingsTool;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class AskThreeThings implements AskThreeThingsTool {
    @Override
    public Mono<JsonNode> call(AskThreeThingsInput input, ToolContext context) {
        return Script.repeat(
                context,
                Map.of("user_name", Script.NAME, "greeting", Script.CAPITAL, "client_roots", Question.roots()));
    }
}
