package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestInputRequiredResultListRootsInput;
import dev.chartermcp.api.conformance.tools.TestInputRequiredResultListRootsTool;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.ToolContext;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestInputRequiredResultListRoots implements TestInputRequiredResultListRootsTool {
    @Override
    public Mono<JsonNode> call(TestInputRequiredResultListRootsInput input, ToolContext context) {
        return Script.repeat(context, Map.of("client_roots", Question.roots()));
    }
}
