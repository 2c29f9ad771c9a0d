package dev.chartermcp.server.conformance.content;

import tools.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.TestSimpleTextInput;
import dev.chartermcp.api.conformance.tools.TestSimpleTextTool;

public final class TestSimpleText implements TestSimpleTextTool {
    @Override
    public Mono<JsonNode> call(TestSimpleTextInput input, ToolContext context) {
        return Blocks.of(Blocks.text("Some text."));
    }
}
