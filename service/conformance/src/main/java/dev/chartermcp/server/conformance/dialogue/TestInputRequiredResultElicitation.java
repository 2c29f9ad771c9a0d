package dev.chartermcp.server.conformance.dialogue;

import tools.jackson.databind.JsonNode;
import java.util.Map;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultElicitationInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultElicitationTool;

public final class TestInputRequiredResultElicitation implements TestInputRequiredResultElicitationTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultElicitationInput input, ToolContext context) {
        return Script.repeat(context, Map.of("user_name", Script.NAME));
    }
}
