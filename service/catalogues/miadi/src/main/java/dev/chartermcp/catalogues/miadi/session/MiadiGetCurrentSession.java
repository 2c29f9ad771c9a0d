package dev.chartermcp.catalogues.miadi.session;

import dev.chartermcp.api.miadi.tools.MiadiGetCurrentSessionInput;
import dev.chartermcp.api.miadi.tools.MiadiGetCurrentSessionOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetCurrentSessionTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiGetCurrentSession implements MiadiGetCurrentSessionTool {
    @Override
    public Mono<MiadiGetCurrentSessionOutput> call(MiadiGetCurrentSessionInput input, ToolContext context) {
        return OwnSession.read(input.getSessionId(), context)
                .map(reply -> Json.MAPPER.convertValue(reply, MiadiGetCurrentSessionOutput.class));
    }
}
