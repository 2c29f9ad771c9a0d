package dev.chartermcp.pact.verify;

import dev.chartermcp.common.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Speaks Pact's state-change protocol. Unlike Pact's own client, it can say why a state was not reached. */
final class StateClient {

    private static final int MAX_REPLY_SHOWN = 300;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final Provider provider;

    StateClient(URI url, Provider provider) {
        this.url = url;
        this.provider = provider;
    }

    /** The values that the backend chose, as text. */
    Map<String, String> setUp(String state) throws IOException, InterruptedException {
        Map<String, String> values = new HashMap<>();
        parse(send(state, "setup")).forEachEntry((name, value) -> {
            if (value.isValueNode() && !value.isNull()) {
                values.put(name, value.asString());
            }
        });
        return values;
    }

    void tearDown(String state) throws IOException, InterruptedException {
        send(state, "teardown");
    }

    private String send(String state, String action) throws IOException, InterruptedException {
        ObjectNode body = Json.object().put("state", state).put("action", action);
        body.putObject("params");
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
        provider.tokenHeader().forEach(request::header);
        HttpResponse<String> reply;
        try {
            reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException unreachable) {
            throw new IOException("%s did not answer (%s).".formatted(url, unreachable), unreachable);
        }
        if (reply.statusCode() / 100 != 2) {
            String shown = provider.credentials().blank(reply.body(), MAX_REPLY_SHOWN);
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
