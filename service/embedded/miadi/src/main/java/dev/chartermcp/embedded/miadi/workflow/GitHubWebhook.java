package dev.chartermcp.embedded.miadi.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.AgentEvent;
import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Bodies;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundRequest;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Takes GitHub's deliveries. It is reachable without the service secret, so nothing is read before its signature holds. */
@RestController
final class GitHubWebhook {
    private static final Logger LOG = LoggerFactory.getLogger(GitHubWebhook.class);
    private static final String SECRET_SETTING = "MIADI_WEBHOOK_SECRET";
    private static final int MAX_MEGABYTES = 5;
    private static final String FORM_FIELD = "payload=";

    record Receipt(String eventId, String eventType, int agents) {}

    private final Optional<String> secret;
    private final Inboxes inboxes;
    private final Outbound outbound;

    GitHubWebhook(Variables variables, Inboxes inboxes, Outbound outbound) {
        this.secret = variables.text(SECRET_SETTING);
        this.inboxes = inboxes;
        this.outbound = outbound;
    }

    @PostMapping("/hooks/miadi/github")
    Mono<Receipt> receive(ServerWebExchange exchange) {
        String key = secret.orElseThrow(() -> new ApiException(
                403,
                "WEBHOOK_NOT_CONFIGURED",
                "Set " + SECRET_SETTING + " to the webhook's secret, and restart Charter."));
        HttpHeaders headers = exchange.getRequest().getHeaders();
        return Bodies.read(exchange.getRequest(), MAX_MEGABYTES)
                .defaultIfEmpty(new byte[0])
                .flatMap(body -> Blocking.call(() -> {
                    verify(key, body, requireNonNullElse(headers.getFirst("X-Hub-Signature-256"), ""));
                    return accept(headers, payloadOf(new String(body, UTF_8)));
                }));
    }

    private Receipt accept(HttpHeaders headers, ObjectNode payload) {
        String type = headers.getFirst("X-GitHub-Event");
        if (type == null) {
            throw ApiException.invalid("The header X-GitHub-Event is missing.");
        }
        String id = requireNonNullElse(headers.getFirst("X-GitHub-Delivery"), Ids.next("event"));
        AgentEvent event =
                new AgentEvent().eventId(id).type(type).payload(payload).timestamp(Timestamps.now());
        List<String> types =
                List.of("*", type, type + "." + payload.path("action").asString(""));
        List<Inboxes.Subscriber> subscribers = inboxes.deliver(id, types, event);
        subscribers.forEach(agent -> callBack(agent, event));
        return new Receipt(id, type, subscribers.size());
    }

    /** One attempt, which GitHub does not wait for: the event stays in the inbox either way. */
    private void callBack(Inboxes.Subscriber agent, AgentEvent event) {
        if (agent.callbackUrl() != null) {
            outbound.send(OutboundRequest.of("POST", agent.callbackUrl())
                            .withBody("application/json", Json.MAPPER.writeValueAsString(event)))
                    .subscribe(null, failure -> LOG.warn("An agent's callback failed: {}", failure.getMessage()));
        }
    }

    private static void verify(String key, byte[] body, String signature) {
        String expected = "sha256=" + HexFormat.of().formatHex(Hmac.sha256(key.getBytes(UTF_8), body));
        if (!MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8))) {
            throw new ApiException(
                    401, "INVALID_SIGNATURE", "X-Hub-Signature-256 is missing or does not match the body.");
        }
    }

    /** GitHub sends a form unless the webhook's content type is changed to JSON. */
    private static ObjectNode payloadOf(String body) {
        try {
            String json =
                    body.startsWith(FORM_FIELD) ? URLDecoder.decode(body.substring(FORM_FIELD.length()), UTF_8) : body;
            if (Json.MAPPER.readTree(json) instanceof ObjectNode payload) {
                return payload;
            }
        } catch (JacksonException | IllegalArgumentException malformed) {
            throw ApiException.invalid("The payload is not valid JSON.");
        }
        throw ApiException.invalid("The payload is not a JSON object.");
    }
}
