package dev.chartermcp.pact.verify;

import dev.chartermcp.common.Json;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Speaks Pact's state-change protocol. Unlike Pact's own client, it can say why a state was not reached. */
final class StateClient {

    private static final int MAX_REPLY_SHOWN = 300;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Provider provider;

    StateClient(Provider provider) {
        this.provider = provider;
    }

    /** The values that the backend chose for {@code needed}. */
    Map<String, String> setUp(String state, Set<String> needed) throws IOException, InterruptedException {
        JsonNode reply = parse(send(state, "setup"));
        Map<String, String> values = new HashMap<>();
        for (String name : needed) {
            JsonNode value = reply.path(name);
            if (!value.isString() && !value.isNumber()) {
                throw new IOException(
                        "The state \"%s\" must answer with a JSON object that has %s.".formatted(state, name));
            }
            values.put(name, value.asString());
        }
        return values;
    }

    void tearDown(String state) throws IOException, InterruptedException {
        send(state, "teardown");
    }

    private String send(String state, String action) throws IOException, InterruptedException {
        ObjectNode body = Json.object().put("state", state).put("action", action);
        body.putObject("params");
        HttpRequest.Builder request = HttpRequest.newBuilder(provider.stateUrl())
                .timeout(Provider.TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
        if (provider.authHeader() == null) {
            request.header("Authorization", "Bearer " + provider.credential());
        } else {
            request.header(provider.authHeader(), provider.credential());
        }
        HttpResponse<String> reply;
        try {
            reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException unreachable) {
            throw new IOException("%s did not answer (%s).".formatted(provider.stateUrl(), unreachable), unreachable);
        }
        if (reply.statusCode() / 100 != 2) {
            // Cut first, a part of the credential would no longer be recognised.
            String shown = StringUtils.left(provider.redact(reply.body()), MAX_REPLY_SHOWN);
            throw new IOException(
                    "The %s of \"%s\" answered HTTP %d: %s".formatted(action, state, reply.statusCode(), shown));
        }
        return reply.body();
    }

    private static JsonNode parse(String reply) {
        try {
            return Json.MAPPER.readTree(reply);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}
