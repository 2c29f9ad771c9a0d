package dev.chartermcp.server.conformance.content;

import tools.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.api.conformance.tools.GreetInput;
import dev.chartermcp.api.conformance.tools.GreetTool;

public final class Greet implements GreetTool {
    @Override
    public Mono<JsonNode> call(GreetInput input, ToolContext context) {
        return Blocks.of(Blocks.text("Hello, " + input.getName() + "!"));
    }
}
