package dev.chartermcp.mcp.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries a request's earlier answers through the client. The signature covers the caller (through the key), the method,
 * its target and its arguments, so state issued for one request is worthless for any other.
 */
final class RequestState {
    private static final Duration LIFETIME = Duration.ofMinutes(15);
    private static final List<String> IDENTIFYING_PARAMS = List.of("name", "uri", "arguments");
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final byte[] requestKey;
    private final Clock clock;

    /** Reads the arguments at once, as a tool may change them. */
    RequestState(byte[] callerKey, Request request, Clock clock) {
        ArrayNode identity = Json.array().add(request.method());
        IDENTIFYING_PARAMS.forEach(name -> identity.add(request.params().get(name)));
        this.requestKey = Hmac.sha256(
                callerKey,
                Json.MAPPER
                        .writer()
                        .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                        .writeValueAsBytes(identity));
        this.clock = clock;
    }

    String seal(ObjectNode answers) {
        ObjectNode state = Json.object()
                .put("expires", clock.instant().plus(LIFETIME).toEpochMilli())
                .set("answers", answers);
        String payload = BASE64.encodeToString(Json.MAPPER.writeValueAsBytes(state));
        return payload + "." + signature(payload);
    }

    /** The answers that were sealed, or a {@link JsonRpcException}. */
    ObjectNode open(String sealed) {
        String[] parts = sealed.split("\\.", 2);
        if (parts.length < 2 || !MessageDigest.isEqual(signature(parts[0]).getBytes(UTF_8), parts[1].getBytes(UTF_8))) {
            throw invalid("was not issued for this request");
        }
        JsonNode state = Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[0]));
        if (clock.millis() > state.path("expires").longValue()) {
            throw invalid("has expired");
        }
        return state.path("answers").asObject();
    }

    static JsonRpcException invalid(String reason) {
        return JsonRpcException.invalidParams("requestState " + reason + ". Send the request again without it.");
    }

    private String signature(String payload) {
        return BASE64.encodeToString(Hmac.sha256(requestKey, payload.getBytes(UTF_8)));
    }
}
