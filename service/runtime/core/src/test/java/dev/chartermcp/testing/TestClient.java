package dev.chartermcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import tools.jackson.databind.JsonNode;

/** A plain HTTP client for one loopback URL. It is immutable: each {@code with} gives another. */
public record TestClient(int port, String path, Map<String, String> headers) {
    public static TestClient of(int port) {
        return new TestClient(
                port, "/mcp", Map.of("Content-Type", "application/json", "MCP-Protocol-Version", "2025-11-25"));
    }

    public TestClient at(String otherPath) {
        return new TestClient(port, otherPath, headers);
    }

    public TestClient with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new TestClient(port, path, more);
    }

    public TestClient as(String credential) {
        return with("Authorization", "Bearer " + credential);
    }

    /** {@code arguments} is JSON, as text or as a tree. */
    public Answer call(String tool, Object arguments) {
        return callLater(tool, arguments).block();
    }

    public Mono<Answer> callLater(String tool, Object arguments) {
        return sendLater(
                "POST", request("tools/call", "{\"name\":\"%s\",\"arguments\":%s}".formatted(tool, arguments)));
    }

    public Answer rpc(String method) {
        return post(request(method, "{}"));
    }

    public List<JsonNode> tools() {
        return rpc("tools/list").json().at("/result/tools").valueStream().toList();
    }

    public List<String> toolNames() {
        return tools().stream().map(tool -> tool.path("name").asString()).toList();
    }

    public Answer post(String body) {
        return sendLater("POST", body).block();
    }

    public Answer get() {
        return send("GET");
    }

    public Answer send(String method) {
        return sendLater(method, null).block();
    }

    public Mono<Answer> sendLater(String method, String body) {
        return http().request(HttpMethod.valueOf(method))
                .uri(path)
                .send((request, out) -> body == null ? out : out.sendString(Mono.just(body), UTF_8))
                .responseSingle((response, content) -> content.asString(UTF_8)
                        .defaultIfEmpty("")
                        .map(text -> new Answer(response.status().code(), response.responseHeaders(), text)))
                .timeout(Duration.ofSeconds(60));
    }

    /** A GET that gives its status and then stays open until it is cancelled. */
    public Flux<Integer> open() {
        return with("Accept", "text/event-stream")
                .http()
                .get()
                .uri(path)
                .response((response, content) ->
                        Flux.just(response.status().code()).concatWith(content.then(Mono.empty())));
    }

    public static String request(String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":%s}".formatted(method, params);
    }

    private HttpClient http() {
        return HttpClient.newConnection().host("127.0.0.1").port(port).headers(sent -> headers.forEach(sent::set));
    }
}
