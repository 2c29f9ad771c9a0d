package dev.chartermcp.test;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.mcp.Revision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.springframework.core.env.Environment;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Sends JSON-RPC requests to the application under test, over loopback. */
final class McpConnection {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Environment environment;

    McpConnection(Environment environment) {
        this.environment = environment;
    }

    /** The JSON-RPC response, with a result or an error. Any other answer fails the test. */
    JsonNode send(String catalogue, String credential, String method, JsonNode params) {
        // The port is known only once the server has started, which is after the beans are made.
        URI url = URI.create(rootOf(environment) + Endpoints.pathOf(catalogue));
        JsonNode message = Json.object()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .set("params", params);
        HttpResponse<String> response = exchange(HttpRequest.newBuilder(url)
                .header("Authorization", "Bearer " + credential)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .header("MCP-Protocol-Version", Revision.V2025_11_25.date())
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(message)))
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

    private HttpResponse<String> exchange(HttpRequest request) {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + request.uri(), e);
        }
    }

    private static AssertionError notJsonRpc(HttpResponse<String> response) {
        return new AssertionError(
                "POST %s was answered with HTTP %d and no JSON-RPC response. If the application has a security filter chain, it must let CharterPaths through. The body: %s"
                        .formatted(response.uri().getPath(), response.statusCode(), response.body()));
    }
}
