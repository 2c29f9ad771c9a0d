package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultRequestStateInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultRequestStateTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultRequestState implements TestInputRequiredResultRequestStateTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultRequestStateInput input, ToolContext context) {
        return context.ask(Map.of("confirm", Script.OK)).then(Script.say("state-ok"));
    }
}
