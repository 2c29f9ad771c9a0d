package dev.chartermcp.catalogues.miadi.session;

import dev.chartermcp.api.miadi.client.SessionsClient;
import dev.chartermcp.api.miadi.tools.MiadiEndSessionInput;
import dev.chartermcp.api.miadi.tools.MiadiEndSessionOutput;
import dev.chartermcp.api.miadi.tools.MiadiEndSessionTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiEndSession implements MiadiEndSessionTool {
    @Override
    public Mono<MiadiEndSessionOutput> call(MiadiEndSessionInput input, ToolContext context) {
        return OwnSession.read(input.getSessionId(), context)
                .flatMap(own -> context.backend(SessionsClient.class).endSession(input.getSessionId()))
                .map(reply -> Json.MAPPER.convertValue(reply, MiadiEndSessionOutput.class));
    }
}
