package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultSamplingInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultSamplingTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultSampling implements TestInputRequiredResultSamplingTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultSamplingInput input, ToolContext context) {
        return Script.repeat(context, Map.of("capital_question", Script.CAPITAL));
    }
}
