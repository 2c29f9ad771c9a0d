package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultElicitationInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultElicitationTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultElicitation implements TestInputRequiredResultElicitationTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultElicitationInput input, ToolContext context) {
        return Script.repeat(context, Map.of("user_name", Script.NAME));
    }
}
