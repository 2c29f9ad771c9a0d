package dev.chartermcp.embedded.miadi.personas;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.AgentInfo;
import dev.chartermcp.api.miadi.model.CapabilityList;
import dev.chartermcp.api.miadi.model.ContextVariable;
import dev.chartermcp.api.miadi.model.CueReport;
import dev.chartermcp.api.miadi.model.DetectCuesRequest;
import dev.chartermcp.api.miadi.model.ResolveCapabilitiesRequest;
import dev.chartermcp.api.miadi.server.CapabilitiesApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Timestamps;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

@RestController
final class CapabilitiesController implements CapabilitiesApi {
    private final Personas personas;

    CapabilitiesController(Personas personas) {
        this.personas = personas;
    }

    @Override
    public Mono<CapabilityList> resolveCapabilities(ResolveCapabilitiesRequest body, ServerWebExchange exchange) {
        List<ContextVariable> context = requireNonNullElse(body.getContext(), List.of());
        return Mono.just(new CapabilityList()
                .capabilities(personas.resolve(body.getPersona(), body.getMode(), context))
                .timestamp(Timestamps.now()));
    }

    @Override
    public Mono<CueReport> detectCues(DetectCuesRequest body, ServerWebExchange exchange) {
        return Blocking.call(() -> Cues.detect(personas.roster(), body));
    }

    @Override
    public Mono<AgentInfo> getAgentInfo(ServerWebExchange exchange) {
        Roster roster = personas.roster();
        ObjectNode examples = Json.object();
        roster.personas()
                .forEach(persona -> examples.putObject("start as " + persona.name())
                        .put("method", "POST")
                        .put("url", "/api/session/start")
                        .putObject("body")
                        .put("persona", persona.id())
                        .put("mode", persona.defaultMode()));
        return Mono.just(Json.MAPPER.convertValue(roster, AgentInfo.class).examples(examples));
    }
}
