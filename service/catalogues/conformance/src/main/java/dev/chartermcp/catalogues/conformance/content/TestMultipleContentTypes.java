package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.TestMultipleContentTypesInput;
import dev.chartermcp.api.conformance.tools.TestMultipleContentTypesTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestMultipleContentTypes implements TestMultipleContentTypesTool {
    @Override
    public Mono<JsonNode> call(TestMultipleContentTypesInput input, ToolContext context) {
        return Blocks.of(Blocks.text("An image and a note:"), Blocks.RED_PIXEL, Blocks.NOTE);
    }
}
