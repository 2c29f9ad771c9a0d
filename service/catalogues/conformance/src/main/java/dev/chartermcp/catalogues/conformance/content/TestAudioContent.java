package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.TestAudioContentInput;
import dev.chartermcp.api.conformance.tools.TestAudioContentTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestAudioContent implements TestAudioContentTool {
    @Override
    public Mono<JsonNode> call(TestAudioContentInput input, ToolContext context) {
        return Blocks.of(Blocks.SILENCE);
    }
}
