package dev.chartermcp.pact.record;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.mcp.Revision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;

/** Makes and sends the requests of a test to a server on this machine, past any proxy. */
public final class LoopbackClient {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** One JSON-RPC request to a catalogue. {@code root} is where the server's paths begin. */
    public static HttpRequest.Builder rpc(
            String root, String catalogue, String credential, String method, JsonNode params) {
        JsonNode message = Json.object()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .set("params", params);
        return get(root + Endpoints.pathOf(catalogue), credential)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .header("MCP-Protocol-Version", Revision.V2025_11_25.date())
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(message)));
    }

    static HttpRequest.Builder get(String url, String credential) {
        return HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + credential);
    }

    /** Waits for the whole response, whatever its status. */
    public HttpResponse<String> send(HttpRequest request) {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + request.uri(), e);
        }
    }
}
