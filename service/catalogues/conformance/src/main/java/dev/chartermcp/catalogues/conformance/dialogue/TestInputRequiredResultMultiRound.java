package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultMultiRoundInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultMultiRoundTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultMultiRound implements TestInputRequiredResultMultiRoundTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultMultiRoundInput input, ToolContext context) {
        return context.ask(Map.of("step1", Script.NAME)).then(Script.repeat(context, Map.of("step2", Script.COLOUR)));
    }
}
