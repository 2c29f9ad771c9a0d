package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestStreamingElicitationInput;
import dev.chartermcp.api.conformance.tools.TestStreamingElicitationTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestStreamingElicitation implements TestStreamingElicitationTool {
    @Override
    public Mono<JsonNode> call(TestStreamingElicitationInput input, ToolContext context) {
        return Mono.fromRunnable(() -> context.progress(1, "About to ask"))
                .then(Script.repeat(context, Map.of("user_name", Script.NAME)));
    }
}
