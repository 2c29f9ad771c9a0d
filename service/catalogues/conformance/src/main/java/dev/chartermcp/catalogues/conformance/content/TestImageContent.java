package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.TestImageContentInput;
import dev.chartermcp.api.conformance.tools.TestImageContentTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestImageContent implements TestImageContentTool {
    @Override
    public Mono<JsonNode> call(TestImageContentInput input, ToolContext context) {
        return Blocks.of(Blocks.RED_PIXEL);
    }
}
