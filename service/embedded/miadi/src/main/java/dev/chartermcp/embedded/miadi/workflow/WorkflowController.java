package dev.chartermcp.embedded.miadi.workflow;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.api.miadi.model.AgentEvents;
import dev.chartermcp.api.miadi.model.AgentRegistration;
import dev.chartermcp.api.miadi.model.Guide;
import dev.chartermcp.api.miadi.model.Howto;
import dev.chartermcp.api.miadi.model.RegisterAgentRequest;
import dev.chartermcp.api.miadi.server.WorkflowApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Timestamps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.core.type.TypeReference;

@RestController
final class WorkflowController implements WorkflowApi {
    private final Inboxes inboxes;
    private final Map<String, Guide> guides = Json.MAPPER.readValue(
            WorkflowController.class.getResourceAsStream("guides.json"), new TypeReference<>() {});

    WorkflowController(Inboxes inboxes) {
        this.inboxes = inboxes;
    }

    @Override
    public Mono<AgentRegistration> registerAgent(RegisterAgentRequest body, ServerWebExchange exchange) {
        String callback = body.getCallbackUrl();
        if (callback != null && !callback.matches("(?i)https?://[^\\s/]\\S*")) {
            throw ApiException.invalid("callbackUrl must be an http or https URL.");
        }
        List<String> types = body.getEventTypes().stream()
                .map(type -> type.strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        return Blocking.call(() -> {
            inboxes.register(body.getAgentId(), types, callback);
            return new AgentRegistration()
                    .agentId(body.getAgentId())
                    .eventTypes(types)
                    .message(Stream.concat(
                                    Stream.of("Registered."),
                                    types.stream().flatMap(type -> GitHubEvents.doubt(type).stream()))
                            .collect(joining(" ")))
                    .timestamp(Timestamps.now());
        });
    }

    @Override
    public Mono<AgentEvents> getAgentEvents(String agentId, ServerWebExchange exchange) {
        return Blocking.call(() -> inboxes.take(agentId).timestamp(Timestamps.now()));
    }

    @Override
    public Mono<Howto> getWorkflowHowto(@Nullable String topic, ServerWebExchange exchange) {
        Howto howto = new Howto().timestamp(Timestamps.now());
        if (topic == null) {
            return Mono.just(howto.availableTopics(List.copyOf(guides.keySet()))
                    .message("Ask again with one of these as the topic."));
        }
        return Mono.justOrEmpty(guides.get(topic))
                .map(guide -> howto.topic(topic).guide(guide))
                .switchIfEmpty(Mono.error(() -> ApiException.notFound("Topic")));
    }
}
