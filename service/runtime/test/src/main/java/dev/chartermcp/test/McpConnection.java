package dev.chartermcp.test;

import dev.chartermcp.common.Json;
import dev.chartermcp.pact.record.LoopbackClient;
import java.net.http.HttpResponse;
import org.springframework.core.env.Environment;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Sends JSON-RPC requests to the application under test, over loopback. */
final class McpConnection {
    private final LoopbackClient client = new LoopbackClient();
    private final Environment environment;

    McpConnection(Environment environment) {
        this.environment = environment;
    }

    /** The JSON-RPC response, with a result or an error. Any other answer fails the test. */
    JsonNode send(String catalogue, String credential, String method, JsonNode params) {
        // The port is known only once the server has started, which is after the beans are made.
        HttpResponse<String> response =
                client.send(LoopbackClient.rpc(rootOf(environment), catalogue, credential, method, params)
                        .build());
        try {
            JsonNode answer = Json.MAPPER.readTree(response.body());
            if (answer.has("jsonrpc")) {
                return answer;
            }
            throw notJsonRpc(response);
        } catch (JacksonException notJson) {
            throw notJsonRpc(response);
        }
    }

    /** Where the paths of the application under test begin. */
    static String rootOf(Environment environment) {
        return "http://127.0.0.1:" + environment.getRequiredProperty("local.server.port")
                + ("/" + environment.getProperty("spring.webflux.base-path", "").strip())
                        .replaceAll("^/+", "/")
                        .replaceAll("/$", "");
    }

    private static AssertionError notJsonRpc(HttpResponse<String> response) {
        return new AssertionError(
                "POST %s was answered with HTTP %d and no JSON-RPC response. If the application has a security filter chain, it must let CharterPaths through. The body: %s"
                        .formatted(response.uri().getPath(), response.statusCode(), response.body()));
    }
}
