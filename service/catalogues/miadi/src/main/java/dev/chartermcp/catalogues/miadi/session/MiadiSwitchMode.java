package dev.chartermcp.catalogues.miadi.session;

import dev.chartermcp.api.miadi.client.SessionsClient;
import dev.chartermcp.api.miadi.model.SwitchModeRequest;
import dev.chartermcp.api.miadi.tools.MiadiSwitchModeInput;
import dev.chartermcp.api.miadi.tools.MiadiSwitchModeOutput;
import dev.chartermcp.api.miadi.tools.MiadiSwitchModeTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiSwitchMode implements MiadiSwitchModeTool {
    @Override
    public Mono<MiadiSwitchModeOutput> call(MiadiSwitchModeInput input, ToolContext context) {
        SwitchModeRequest request = Json.MAPPER.convertValue(input, SwitchModeRequest.class);
        return OwnSession.read(input.getSessionId(), context)
                .flatMap(own -> context.backend(SessionsClient.class).switchMode(request))
                .map(reply -> Json.MAPPER.convertValue(reply, MiadiSwitchModeOutput.class));
    }
}
