package dev.chartermcp.catalogues.conformance.content;

import dev.chartermcp.api.conformance.tools.GreetInput;
import dev.chartermcp.api.conformance.tools.GreetTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class Greet implements GreetTool {
    @Override
    public Mono<JsonNode> call(GreetInput input, ToolContext context) {
        return Blocks.of(Blocks.text("Hello, " + input.getName() + "!"));
    }
}
