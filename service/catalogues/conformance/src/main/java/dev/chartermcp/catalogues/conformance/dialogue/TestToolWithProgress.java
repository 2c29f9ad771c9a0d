package dev.chartermcp.catalogues.conformance.dialogue;

import dev.chartermcp.api.conformance.tools.TestToolWithProgressInput;
import dev.chartermcp.api.conformance.tools.TestToolWithProgressTool;
import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

public final class TestToolWithProgress implements TestToolWithProgressTool {
    @Override
    public Mono<JsonNode> call(TestToolWithProgressInput input, ToolContext context) {
        return Flux.just(0, 50, 100)
                .delayElements(Duration.ofMillis(50))
                .doOnNext(percent -> context.progress(percent, percent + "%"))
                .then(Script.say("Done."));
    }
}
