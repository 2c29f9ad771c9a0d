package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultCapabilitiesInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultCapabilitiesTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultCapabilities implements TestInputRequiredResultCapabilitiesTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultCapabilitiesInput input, ToolContext context) {
        return Script.repeat(context, Map.of("any", context.canAsk(Script.NAME) ? Script.NAME : Script.CAPITAL));
    }
}
