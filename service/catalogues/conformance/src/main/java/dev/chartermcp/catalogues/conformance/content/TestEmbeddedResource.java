package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.TestEmbeddedResourceInput;
import dev.chartermcp.api.conformance.tools.TestEmbeddedResourceTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestEmbeddedResource implements TestEmbeddedResourceTool {
    @Override
    public Mono<JsonNode> call(TestEmbeddedResourceInput input, ToolContext context) {
        return Blocks.of(Blocks.NOTE);
    }
}
