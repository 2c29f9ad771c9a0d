package dev.chartermcp.server.conformance.content;

import tools.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.TestEmbeddedResourceInput;
import dev.chartermcp.api.conformance.tools.TestEmbeddedResourceTool;

public final class TestEmbeddedResource implements TestEmbeddedResourceTool {
    @Override
    public Mono<JsonNode> call(TestEmbeddedResourceInput input, ToolContext context) {
        return Blocks.of(Blocks.NOTE);
    }
}
