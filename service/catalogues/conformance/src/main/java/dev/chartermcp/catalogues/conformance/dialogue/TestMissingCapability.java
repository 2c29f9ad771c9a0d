package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestMissingCapabilityInput;
import dev.chartermcp.api.conformance.tools.TestMissingCapabilityTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestMissingCapability implements TestMissingCapabilityTool {
    @Override
    public Mono<JsonNode> call(TestMissingCapabilityInput input, ToolContext context) {
        return Script.repeat(context, Map.of("capital", Script.CAPITAL));
    }
}
