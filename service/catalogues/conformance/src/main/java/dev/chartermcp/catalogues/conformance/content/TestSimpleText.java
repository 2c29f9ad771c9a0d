package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.TestSimpleTextInput;
import dev.chartermcp.api.conformance.tools.TestSimpleTextTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestSimpleText implements TestSimpleTextTool {
    @Override
    public Mono<JsonNode> call(TestSimpleTextInput input, ToolContext context) {
        return Blocks.of(Blocks.text("Some text."));
    }
}
