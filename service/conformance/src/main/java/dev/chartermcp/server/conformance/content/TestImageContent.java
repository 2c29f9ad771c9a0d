package dev.chartermcp.server.conformance.content;

import tools.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.TestImageContentInput;
import dev.chartermcp.api.conformance.tools.TestImageContentTool;

public final class TestImageContent implements TestImageContentTool {
    @Override
    public Mono<JsonNode> call(TestImageContentInput input, ToolContext context) {
        return Blocks.of(Blocks.RED_PIXEL);
    }
}
