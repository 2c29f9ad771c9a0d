package dev.chartermcp.catalogues.miadi.session;

import dev.chartermcp.api.miadi.client.SessionsClient;
import dev.chartermcp.api.miadi.model.SwitchPersonaRequest;
import dev.chartermcp.api.miadi.tools.MiadiSwitchPersonaInput;
import dev.chartermcp.api.miadi.tools.MiadiSwitchPersonaOutput;
import dev.chartermcp.api.miadi.tools.MiadiSwitchPersonaTool;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class MiadiSwitchPersona implements MiadiSwitchPersonaTool {
    @Override
    public Mono<MiadiSwitchPersonaOutput> call(MiadiSwitchPersonaInput input, ToolContext context) {
        SwitchPersonaRequest request = Json.MAPPER.convertValue(input, SwitchPersonaRequest.class);
        return OwnSession.read(input.getSessionId(), context)
                .flatMap(own -> context.backend(SessionsClient.class).switchPersona(request))
                .map(reply -> Json.MAPPER.convertValue(reply, MiadiSwitchPersonaOutput.class));
    }
}
