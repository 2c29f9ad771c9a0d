package dev.chartermcp.server.conformance.content;

import tools.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.TestAudioContentInput;
import dev.chartermcp.api.conformance.tools.TestAudioContentTool;

public final class TestAudioContent implements TestAudioContentTool {
    @Override
    public Mono<JsonNode> call(TestAudioContentInput input, ToolContext context) {
        return Blocks.of(Blocks.SILENCE);
    }
}
